#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "graph/algorithms/digraph.h"
#include "graph/source_text.h"

namespace layerlint {

/// The way from one node to some ends.
struct Route {
  std::vector<std::uint32_t> hops;  ///< The ids of the arcs on a shortest path.
  std::vector<std::uint32_t> ends;  ///< Every end that is reached, sorted. Empty if none is.
};

/// The routes from all nodes at once, in time linear in the graph for each 64 ends.
class RouteTable {
 public:
  /// `ends` is sorted, and no arc leaves one.
  RouteTable(const Digraph& digraph, std::span<const std::uint32_t> ends);

  bool reachesAnEnd(std::uint32_t node) const { return distance_[node] != kNone; }
  Route from(std::uint32_t node) const;
  /// Whether a table of the same nodes and ends has the same ends from there, and at the same
  /// distance.
  bool agreesWith(const RouteTable& other, std::uint32_t node) const;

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

/// Searches forward from one node, with room that is allocated once.
class RouteSearch {
 public:
  explicit RouteSearch(const Digraph& digraph);

  /// The ids of the only arcs to try from a node, in order; nothing to try them all.
  using Shortlist = std::function<std::optional<std::vector<std::uint32_t>>(std::uint32_t node)>;

  /// The nodes that admitted arcs lead to, nearest first, starting with `start`. With a shortlist,
  /// each node's arcs must be sorted by id.
  const std::vector<std::uint32_t>& run(std::uint32_t start,
                                        const std::function<bool(const Arc&)>& admits,
                                        const Shortlist& shortlist = {});
  /// The ids of the arcs that lead to a node which the last run found.
  std::vector<std::uint32_t> pathTo(std::uint32_t node) const;

 private:
  const Digraph& digraph_;
  std::vector<std::uint32_t> found_;
  std::vector<const Arc*> cameBy_;
};

}  // namespace layerlint
