#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "graph/algorithms/digraph.h"
#include "graph/source_text.h"

namespace layerlint {

/// What one node reaches among a set of end nodes.
struct Path {
  std::vector<std::uint32_t> hops;  ///< The ids of the arcs on a shortest path.
  std::vector<std::uint32_t> ends;  ///< Every end that is reached, sorted. Empty if none is.
};

/// The paths from all nodes at once, in time linear in the graph for each 64 ends.
class PathTable {
 public:
  /// `ends` must be sorted, and no arc may leave an end.
  PathTable(const Digraph& digraph, std::span<const std::uint32_t> ends);

  bool reachesAnEnd(std::uint32_t node) const { return distance_[node] != kNone; }
  Path from(std::uint32_t node) const;
  /// Whether both tables reach the same ends from `node`, and the nearest at the same distance.
  /// They must have the same nodes and ends.
  bool agreesWith(const PathTable& other, std::uint32_t node) const;

 private:
  void findNearestEnds(const Digraph& digraph);
  void collectEnds(const Digraph& digraph);
  std::span<const std::uint64_t> bitsOf(std::uint32_t node) const;

  std::vector<std::uint32_t> ends_;
  std::vector<std::uint32_t> distance_;
  std::vector<Arc> next_;
  /// For each component, a row with a bit for each of `ends_`.
  std::vector<std::uint32_t> rowOf_;
  std::vector<std::uint64_t> bits_;
  std::size_t rowSize_;
};

/// Breadth-first search, with memory that is allocated once for many runs.
class PathSearch {
 public:
  explicit PathSearch(const Digraph& digraph);

  /// The ids of the only arcs to try from a node, in order; std::nullopt to try them all.
  using ArcFilter = std::function<std::optional<std::vector<std::uint32_t>>(std::uint32_t node)>;

  /// The nodes reached by the arcs that `mayFollow` accepts, nearest first, starting with `start`.
  /// With `candidates`, each node's arcs must be sorted by id. The result lasts until the next run.
  const std::vector<std::uint32_t>& run(std::uint32_t start,
                                        const std::function<bool(const Arc&)>& mayFollow,
                                        const ArcFilter& candidates = {});
  /// The ids of the arcs that lead to a node which the last run found.
  std::vector<std::uint32_t> pathTo(std::uint32_t node) const;

 private:
  const Digraph& digraph_;
  std::vector<std::uint32_t> found_;
  std::vector<const Arc*> parentArc_;
};

}  // namespace layerlint
