#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "graph/algorithms/digraph.h"

namespace layerlint {

/// Nodes that all reach each other, or one that reaches itself.
struct StronglyConnectedComponent {
  std::vector<std::uint32_t> members;  ///< Sorted.
  std::vector<Arc> arcs;               ///< All those between members.
};

/// The nodes are whatever numbers the arcs use: files, folders, layers.
std::vector<StronglyConnectedComponent> findSccs(std::span<const Arc> arcs);

/// The ids of a shortest cycle's arcs, in order, among the cycles through a node that `mayStart`
/// accepts; empty if it accepts none. In a knot of thousands whose cycles are all long, the search
/// is cut off and the cycle may not be the very shortest.
std::vector<std::uint32_t> shortestCycleOf(const StronglyConnectedComponent& scc,
                                           const std::function<bool(std::uint32_t)>& mayStart = {});

/// The ids of few arcs without which the knot has no cycle. The fewest is NP-hard to find.
std::vector<std::uint32_t> cutOf(const StronglyConnectedComponent& scc);

}  // namespace layerlint
