#include "doxygen/merge/ambiguity.h"

#include <algorithm>
#include <set>

#include "doxygen/merge/lines.h"
#include "support/paths.h"

namespace layerlint::doxygen {
namespace {

/// Each round can pass evidence one include further.
constexpr int kMostRounds = 16;

class Settler {
 public:
  Settler(const Output& output, const Graph& graph, std::vector<Match>& matches)
      : documents_(output.documents),
        graph_(graph),
        matches_(matches),
        taken_(graph.files().size()) {}

  void run() {
    // Those with a path are the surest, and those of a tag file the least sure.
    for (const bool withPath : {true, false}) {
      for (DocumentId id = 0; id < matches_.size(); ++id) {
        const Document& document = documents_[id];
        if (!document.external && document.path.empty() != withPath) eliminate(id);
      }
    }
    if (std::ranges::all_of(matches_, [](const Match& match) { return match.candidates.empty(); }))
      return;
    findIncluders();
    for (int round = 0; round < kMostRounds; ++round) {
      bool progress = false;
      for (DocumentId id = 0; id < matches_.size(); ++id) {
        if (matches_[id].candidates.empty()) continue;
        progress |= eliminate(id) || settleByIncluders(id) || settleByOwnIncludes(id);
      }
      if (!progress) break;
    }
  }

 private:
  bool settleIfSingle(DocumentId id, const std::vector<FileId>& files) {
    if (files.size() != 1) return false;
    const FileId file = files.front();
    matches_[id] = {file};
    if (!documents_[id].id.empty()) taken_[file] = true;
    return true;
  }

  bool eliminate(DocumentId id) {
    std::vector<FileId>& candidates = matches_[id].candidates;
    if (!documents_[id].id.empty())
      std::erase_if(candidates, [&](FileId file) { return taken_[file]; });
    return settleIfSingle(id, candidates);
  }

  void findIncluders() {
    includers_.resize(documents_.size());
    maps_.resize(documents_.size());
    for (DocumentId id = 0; id < documents_.size(); ++id) {
      for (const DirectEdge& mention : documents_[id].includes) {
        if (mention.target != kNone) includers_[mention.target].emplace_back(id, mention.spelling);
      }
      for (const TransitiveEdge& reach : documents_[id].reaches) maps_[reach.target].push_back(id);
    }
  }

  /// Adds the candidates that an include line of `includer` can only mean.
  void addIncludedBy(FileId includer, const std::vector<FileId>& candidates,
                     std::set<FileId>& meant) const {
    const File& file = graph_.file(includer);
    for (const IncludeId id : file.includes) {
      const FileId target = graph_.include(id).to;
      if (std::ranges::count(candidates, target) != 0) meant.insert(target);
    }
    if (!file.includes.empty() || !file.text) return;
    for (const IncludeLine& line : file.text->includes) {
      std::vector<FileId> best;
      Fit bestFit = Fit::Ending;
      for (const FileId candidate : candidates) {
        const Fit fit = fitOf(file, line, graph_.file(candidate));
        if (fit > bestFit) best.clear();
        if (fit >= bestFit) best.push_back(candidate);
        bestFit = std::max(bestFit, fit);
      }
      meant.insert(best.begin(), best.end());
    }
  }

  bool settleByIncluders(DocumentId id) {
    std::vector<FileId> candidates = matches_[id].candidates;
    std::set<DocumentId> witnesses;
    for (const auto& [includer, spelling] : includers_[id]) {
      witnesses.insert(includer);
      if (spelling.find("./") != std::string_view::npos) continue;
      std::erase_if(candidates, [&, ending = spelling](FileId file) {
        return !graph_.file(file).path.ends_with(ending);
      });
    }
    if (settleIfSingle(id, candidates)) return true;
    // In a map without edges, any of its files may be the includer.
    for (const DocumentId root : maps_[id]) {
      witnesses.insert(root);
      for (const TransitiveEdge& reach : documents_[root].reaches) witnesses.insert(reach.target);
    }
    std::set<FileId> meant;
    for (const DocumentId witness : witnesses) {
      if (matches_[witness].file != kNone) addIncludedBy(matches_[witness].file, candidates, meant);
    }
    return settleIfSingle(id, {meant.begin(), meant.end()});
  }

  bool settleByOwnIncludes(DocumentId id) {
    std::vector<std::string_view> names;
    for (const DirectEdge& mention : documents_[id].includes) {
      const FileId target = mention.target == kNone ? kNone : matches_[mention.target].file;
      if (target != kNone) names.push_back(fileName(graph_.file(target).path));
      if (target == kNone && !mention.spelling.empty()) names.push_back(fileName(mention.spelling));
    }
    for (const TransitiveEdge& reach : documents_[id].reaches) {
      const FileId target = matches_[reach.target].file;
      if (reach.direct && target != kNone) names.push_back(fileName(graph_.file(target).path));
    }
    std::vector<FileId> fitting = matches_[id].candidates;
    std::erase_if(fitting, [&](FileId file) {
      const LineIndex lines(graph_.file(file));
      return std::ranges::any_of(names,
                                 [&](std::string_view name) { return lines.naming(name).empty(); });
    });
    return settleIfSingle(id, fitting);
  }

  const std::vector<Document>& documents_;
  const Graph& graph_;
  std::vector<Match>& matches_;
  std::vector<bool> taken_;
  /// By DocumentId: who includes it and with what spelling, and the roots that reach it.
  std::vector<std::vector<std::pair<DocumentId, std::string_view>>> includers_;
  std::vector<std::vector<DocumentId>> maps_;
};

}  // namespace

void settleCandidates(const Output& output, const Graph& graph, std::vector<Match>& matches) {
  Settler(output, graph, matches).run();
}

}  // namespace layerlint::doxygen
