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

/// The files that one root reaches, according to the image maps without edges.
struct ReachableSet {
  std::map<FileId, bool> files;  ///< Each with whether it is sure to be included directly.
  bool isComplete = false;       ///< It has the root's own map, and each of its files is known.
  std::string origin;
};

/// Only the root's own map shows what truncation can explain, so a comparison with the scan sets
/// `ownMapOnly`.
ReachableSet reachedFrom(const FileEvidence& fileEvidence, bool ownMapOnly) {
  ReachableSet reached;
  for (const DoxygenFile& doxygenFile : fileEvidence.doxygenFiles) {
    bool allMatch = true;
    for (const TransitiveEdge& edge : doxygenFile.document->transitiveEdges) {
      if (ownMapOnly && !edge.inOwnMap) continue;
      const FileId file = doxygenFile.fileOf(edge.target);
      allMatch &= file != kNone;
      if (file != kNone) reached.files[file] |= edge.direct;
    }
    reached.isComplete |= doxygenFile.document->hasOwnMap && allMatch;
    reached.origin = doxygenFile.document->origin;
  }
  return reached;
}

/// By FileId: the output lacks the direct includes of the file, or of one that it leads to.
std::vector<bool> findIncomplete(const Merger& merger) {
  const Graph& graph = merger.graph;
  std::vector<bool> open(graph.files().size());
  std::vector<FileId> queue;
  const auto mark = [&](FileId file) {
    if (!open[file]) queue.push_back(file);
    open[file] = true;
  };
  for (FileId file = 0; file < merger.fileEvidence.size(); ++file) {
    if (graph.file(file).documented &&
        merger.fileEvidence[file].completeness == Completeness::Partial)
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

/// Without a scan: adds an edge to each reached file that no chain of known includes leads to.
void addReached(Graph& graph, FileId root, const ReachableSet& reached) {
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
  MapComparison(Merger& merger, FileId root, const ReachableSet& reached,
                std::set<IncludeId>& reported)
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
    std::size_t next = queue_.size();
    depths_[start] = depth;
    queue_.push_back(start);
    while (next < queue_.size()) {
      const FileId file = queue_[next++];
      for (const IncludeId id : graph_.file(file).includes) {
        const Include& include = graph_.include(id);
        if (include.status == EdgeStatus::Reached) continue;
        const IncludeLine* line = graph_.lineOf(include);
        sawMacroInclude_ |= line != nullptr && line->form == IncludeLine::Form::Macro;
        if (reached_.files.contains(include.to) &&
            depths_.emplace(include.to, depths_[file] + 1).second) {
          queue_.push_back(include.to);
        } else if (line != nullptr && !include.isImport() && !reached_.files.contains(include.to) &&
                   include.to != root_) {
          outgoing_.emplace(fileName(line->spelling), id);
        }
      }
    }
  }

  /// A file in the map that no include leads to may be Doxygen's target for an include of the same
  /// name. Returns whether there is such an include.
  bool explainByName(FileId file) {
    const auto found = outgoing_.find(fileName(graph_.file(file).path));
    if (found == outgoing_.end()) return false;
    const IncludeId id = found->second;
    const Include include = graph_.include(id);
    const File& guess = graph_.file(include.to);
    outgoing_.erase(found);
    if (include.seenByCompiler()) {
      if (guess.kind != FileKind::Missing && reported_.insert(id).second) {
        merger_.evidence.misresolved.push_back({id, file, includeFolderOf(graph_, include)});
      }
    } else if (!graph_.file(root_).isRead() &&
               isBetterThanGuess(merger_.view, include, graph_.file(file))) {
      graph_.addInclude(
          {.from = root_, .to = file, .status = EdgeStatus::Reached, .seenByDoxygen = true});
    }
    explore(file, depths_[include.from] + 1);
    return true;
  }

  /// Truncation drops the farthest files first, and never a direct include.
  void findMissed() {
    std::uint32_t deepest = 0;
    for (const auto& [file, depth] : depths_) deepest = std::max(deepest, depth);
    for (const auto& [name, id] : outgoing_) {
      const Include& include = graph_.include(id);
      const File& includer = graph_.file(include.from);
      const File& target = graph_.file(include.to);
      if (!include.seenByCompiler() || include.isSkippedByRedundantGuard || !includer.isProject() ||
          !target.isProject() || !target.documented ||
          merger_.fileEvidence[include.from].completeness != Completeness::Partial ||
          merger_.fileEvidence[include.from].doxygenFiles.empty() ||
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

  /// Reports only the first file of each subtree that the source no longer reaches.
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
  const ReachableSet& reached_;
  std::set<IncludeId>& reported_;
  std::unordered_map<FileId, std::uint32_t> depths_;
  std::vector<FileId> queue_;
  /// By the file name that they spell: includes of the map's files that lead out of the map.
  std::multimap<std::string_view, IncludeId> outgoing_;
  bool sawMacroInclude_ = false;
};

}  // namespace

void mergeTransitiveEdges(Merger& merger) {
  std::vector<bool> isIncomplete;
  std::set<IncludeId> reported;
  for (const MissedInclude& missed : merger.evidence.missed) reported.insert(missed.include);
  for (const MisresolvedInclude& wrong : merger.evidence.misresolved)
    reported.insert(wrong.include);
  for (FileId root = 0; root < merger.fileEvidence.size(); ++root) {
    const ReachableSet reached = reachedFrom(merger.fileEvidence[root], merger.scanned);
    if (reached.files.empty() && !reached.isComplete) continue;
    if (isIncomplete.empty()) isIncomplete = findIncomplete(merger);
    if (!isIncomplete[root]) continue;
    if (!merger.scanned) {
      addReached(merger.graph, root, reached);
    } else if (reached.isComplete) {
      MapComparison(merger, root, reached, reported).run();
    }
  }
}

}  // namespace layerlint::doxygen
