#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "doxygen/merge/lines.h"
#include "doxygen/merge/merger.h"
#include "support/paths.h"

namespace layerlint::doxygen {
namespace {

/// What the maps without edges say of one root.
struct Reached {
  std::map<FileId, bool> files;  ///< Each with whether it is sure to be included directly.
  bool whole = false;            ///< It has the root's own map, and each of its files is known.
  std::string origin;
};

/// What a cut can explain shows only in the root's own map, so a comparison takes no other.
Reached reachedFrom(const FileEvidence& account, bool ownMapOnly) {
  Reached reached;
  for (const DoxygenFile& statement : account.statements) {
    bool allMatch = true;
    for (const TransitiveEdge& reach : statement.document->reaches) {
      if (ownMapOnly && !reach.inOwnMap) continue;
      const FileId file = statement.fileOf(reach.target);
      allMatch &= file != kNone;
      if (file != kNone) reached.files[file] |= reach.direct;
    }
    reached.whole |= statement.document->mapped && allMatch;
    reached.origin = statement.document->origin;
  }
  return reached;
}

/// By FileId: the output lacks the direct includes of the file, or of one that it leads to.
std::vector<bool> findOpenEnded(const Merger& merger) {
  const Graph& graph = merger.graph;
  std::vector<bool> open(graph.files().size());
  std::vector<FileId> queue;
  const auto mark = [&](FileId file) {
    if (!open[file]) queue.push_back(file);
    open[file] = true;
  };
  for (FileId file = 0; file < merger.accounts.size(); ++file) {
    if (graph.file(file).documented && merger.accounts[file].coverage == Completeness::Partial)
      mark(file);
  }
  while (!queue.empty()) {
    const FileId file = queue.back();
    queue.pop_back();
    for (const IncludeId id : graph.file(file).includedBy) {
      if (graph.include(id).seenByDoxygen) mark(graph.include(id).from);
    }
  }
  return open;
}

/// Without a scan: adds what no chain of known includes accounts for.
void addReached(Graph& graph, FileId root, const Reached& reached) {
  std::unordered_set<FileId> chained = {root};
  std::vector<FileId> open = {root};
  while (!open.empty()) {
    const FileId file = open.back();
    open.pop_back();
    for (const IncludeId id : graph.file(file).includes) {
      const Include& include = graph.include(id);
      if (include.status == EdgeStatus::Inferred && chained.insert(include.to).second)
        open.push_back(include.to);
    }
  }
  const LineIndex lines(graph.file(root));
  for (const auto& [file, direct] : reached.files) {
    if (chained.contains(file)) continue;
    const std::uint32_t line =
        bestLineFor(graph.file(root), lines, graph.file(file), direct ? Fit::Ending : Fit::Beside);
    graph.addInclude({.from = root,
                      .to = file,
                      .line = line,
                      .status = EdgeStatus::Reached,
                      .seenByDoxygen = true});
  }
}

/// With a scan: compares the files of a root's map with those that the source leads to.
class MapComparison {
 public:
  MapComparison(Merger& merger, FileId root, const Reached& reached, std::set<IncludeId>& reported)
      : merger_(merger),
        graph_(merger.graph),
        root_(root),
        reached_(reached),
        reported_(reported) {}

  void run() {
    explore(root_, 0);
    for (bool progress = true; progress;) {
      progress = false;
      for (const auto& [file, direct] : reached_.files) {
        if (!depths_.contains(file)) progress |= explainByName(file);
      }
    }
    findMissed();
    if (!sawMacroInclude_) findStale();
  }

 private:
  void explore(FileId start, std::uint32_t depth) {
    std::size_t next = order_.size();
    depths_[start] = depth;
    order_.push_back(start);
    while (next < order_.size()) {
      const FileId file = order_[next++];
      for (const IncludeId id : graph_.file(file).includes) {
        const Include& include = graph_.include(id);
        if (include.status == EdgeStatus::Reached) continue;
        const IncludeLine* line = graph_.lineOf(include);
        sawMacroInclude_ |= line != nullptr && line->form == IncludeLine::Form::Macro;
        if (reached_.files.contains(include.to) &&
            depths_.emplace(include.to, depths_[file] + 1).second) {
          order_.push_back(include.to);
        } else if (line != nullptr && !reached_.files.contains(include.to) && include.to != root_) {
          leaving_.emplace(fileName(line->spelling), id);
        }
      }
    }
  }

  /// A file that no include leads to may be Doxygen's reading of one that leads elsewhere.
  bool explainByName(FileId file) {
    const auto found = leaving_.find(fileName(graph_.file(file).path));
    if (found == leaving_.end()) return false;
    const IncludeId id = found->second;
    const Include include = graph_.include(id);
    const File& guess = graph_.file(include.to);
    leaving_.erase(found);
    if (include.seenByCompiler()) {
      if (guess.kind != FileKind::Missing && reported_.insert(id).second) {
        merger_.evidence.misresolved.push_back({id, file, includeFolderOf(graph_, include)});
      }
    } else if (!graph_.file(root_).isRead() &&
               beatsGuess(merger_.readers, include, graph_.file(file))) {
      graph_.addInclude(
          {.from = root_, .to = file, .status = EdgeStatus::Reached, .seenByDoxygen = true});
    }
    explore(file, depths_[include.from] + 1);
    return true;
  }

  /// A cut takes the farthest files first, and never a direct include.
  void findMissed() {
    std::uint32_t deepest = 0;
    for (const auto& [file, depth] : depths_) deepest = std::max(deepest, depth);
    for (const auto& [name, id] : leaving_) {
      const Include& include = graph_.include(id);
      const File& includer = graph_.file(include.from);
      const File& target = graph_.file(include.to);
      if (!include.seenByCompiler() || include.isSkippedByRedundantGuard || !includer.isProject() ||
          !target.isProject() || !target.documented ||
          merger_.accounts[include.from].coverage != Completeness::Partial ||
          merger_.accounts[include.from].statements.empty() ||
          (include.from != root_ && depths_[include.from] + 1 >= deepest) ||
          !reported_.insert(id).second) {
        continue;
      }
      MissedInclude missed = CauseFinder(graph_, include.from, merger_.macros, {}).explain(id);
      if (missed.cause == MissedInclude::Cause::Age &&
          fitOf(includer, *graph_.lineOf(include), target) != Fit::Beside) {
        missed = {id, MissedInclude::Cause::FolderOrAge, includeFolderOf(graph_, include)};
      }
      merger_.evidence.missed.push_back(std::move(missed));
    }
  }

  /// Only the first file of each branch that the source no longer leads to.
  void findStale() {
    std::set<FileId> following;
    for (const auto& [file, direct] : reached_.files) {
      if (depths_.contains(file)) continue;
      for (const IncludeId id : graph_.file(file).includes) following.insert(graph_.include(id).to);
    }
    for (const auto& [file, direct] : reached_.files) {
      if (depths_.contains(file) || following.contains(file)) continue;
      merger_.evidence.stale.push_back({root_, graph_.file(file).name, true, reached_.origin});
    }
  }

  Merger& merger_;
  Graph& graph_;
  FileId root_;
  const Reached& reached_;
  std::set<IncludeId>& reported_;
  std::unordered_map<FileId, std::uint32_t> depths_;
  std::vector<FileId> order_;
  /// By the file name that they spell: includes of the map's files that lead out of the map.
  std::multimap<std::string_view, IncludeId> leaving_;
  bool sawMacroInclude_ = false;
};

}  // namespace

void mergeReaches(Merger& merger) {
  std::vector<bool> openEnded;
  std::set<IncludeId> reported;
  for (const MissedInclude& missed : merger.evidence.missed) reported.insert(missed.include);
  for (const MisresolvedInclude& wrong : merger.evidence.misresolved)
    reported.insert(wrong.include);
  for (FileId root = 0; root < merger.accounts.size(); ++root) {
    const Reached reached = reachedFrom(merger.accounts[root], merger.scanned);
    if (reached.files.empty() && !reached.whole) continue;
    if (openEnded.empty()) openEnded = findOpenEnded(merger);
    if (!openEnded[root]) continue;
    if (!merger.scanned) {
      addReached(merger.graph, root, reached);
    } else if (reached.whole) {
      MapComparison(merger, root, reached, reported).run();
    }
  }
}

}  // namespace layerlint::doxygen
