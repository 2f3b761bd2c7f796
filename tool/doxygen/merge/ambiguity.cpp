#include "doxygen/merge/ambiguity.h"

#include <algorithm>
#include <set>

#include "doxygen/merge/lines.h"
#include "support/paths.h"

namespace layerlint::doxygen {
namespace {

/// Each round propagates a match one include further.
constexpr int kMostRounds = 16;

class Disambiguator {
 public:
  Disambiguator(const Output& output, const Graph& graph, std::vector<Match>& matches)
      : documents_(output.documents),
        graph_(graph),
        matches_(matches),
        taken_(graph.files().size()) {}

  void run() {
    // Documents with a path are the most reliable, so they go first. Those of a tag file wait.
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
        progress |= eliminate(id) || matchByIncluders(id) || matchByOwnIncludes(id);
      }
      if (!progress) break;
    }
  }

 private:
  bool matchIfSingle(DocumentId id, const std::vector<FileId>& files) {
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
    return matchIfSingle(id, candidates);
  }

  void findIncluders() {
    includers_.resize(documents_.size());
    maps_.resize(documents_.size());
    for (DocumentId id = 0; id < documents_.size(); ++id) {
      for (const DirectEdge& edge : documents_[id].includes) {
        if (edge.target != kNone) includers_[edge.target].emplace_back(id, edge.spelling);
      }
      for (const TransitiveEdge& edge : documents_[id].transitiveEdges)
        maps_[edge.target].push_back(id);
    }
  }

  /// Adds to `included` the candidates that an include line of `includer` leads to or, without a
  /// scan, fits best.
  void addIncludedBy(FileId includer, const std::vector<FileId>& candidates,
                     std::set<FileId>& included) const {
    const File& file = graph_.file(includer);
    for (const IncludeId id : file.includes) {
      const FileId target = graph_.include(id).to;
      if (std::ranges::count(candidates, target) != 0) included.insert(target);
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
      included.insert(best.begin(), best.end());
    }
  }

  bool matchByIncluders(DocumentId id) {
    std::vector<FileId> candidates = matches_[id].candidates;
    std::set<DocumentId> possibleIncluders;
    for (const auto& [includer, spelling] : includers_[id]) {
      possibleIncluders.insert(includer);
      if (spelling.find("./") != std::string_view::npos) continue;
      std::erase_if(candidates, [&, ending = spelling](FileId file) {
        return !graph_.file(file).path.ends_with(ending);
      });
    }
    if (matchIfSingle(id, candidates)) return true;
    // In a map without edges, any of its files may be the includer.
    for (const DocumentId root : maps_[id]) {
      possibleIncluders.insert(root);
      for (const TransitiveEdge& edge : documents_[root].transitiveEdges)
        possibleIncluders.insert(edge.target);
    }
    std::set<FileId> included;
    for (const DocumentId includer : possibleIncluders) {
      if (matches_[includer].file != kNone)
        addIncludedBy(matches_[includer].file, candidates, included);
    }
    return matchIfSingle(id, {included.begin(), included.end()});
  }

  bool matchByOwnIncludes(DocumentId id) {
    std::vector<std::string_view> names;
    for (const DirectEdge& edge : documents_[id].includes) {
      const FileId target = edge.target == kNone ? kNone : matches_[edge.target].file;
      if (target != kNone) names.push_back(fileName(graph_.file(target).path));
      if (target == kNone && !edge.spelling.empty()) names.push_back(fileName(edge.spelling));
    }
    for (const TransitiveEdge& edge : documents_[id].transitiveEdges) {
      const FileId target = matches_[edge.target].file;
      if (edge.direct && target != kNone) names.push_back(fileName(graph_.file(target).path));
    }
    std::vector<FileId> fitting = matches_[id].candidates;
    std::erase_if(fitting, [&](FileId file) {
      const LineIndex lines(graph_.file(file));
      return std::ranges::any_of(names,
                                 [&](std::string_view name) { return lines.naming(name).empty(); });
    });
    return matchIfSingle(id, fitting);
  }

  const std::vector<Document>& documents_;
  const Graph& graph_;
  std::vector<Match>& matches_;
  std::vector<bool> taken_;
  /// By DocumentId: its includers with their spellings, and the roots of the maps that have it.
  std::vector<std::vector<std::pair<DocumentId, std::string_view>>> includers_;
  std::vector<std::vector<DocumentId>> maps_;
};

}  // namespace

void disambiguate(const Output& output, const Graph& graph, std::vector<Match>& matches) {
  Disambiguator(output, graph, matches).run();
}

}  // namespace layerlint::doxygen
