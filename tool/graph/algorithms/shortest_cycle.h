#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "graph/algorithms/scc.h"

namespace layerlint {

/// The ids of a shortest cycle's arcs, in order, among the cycles through a node that `mayStart`
/// accepts; empty if it accepts none. In a component of thousands of nodes whose cycles are all
/// long, the search stops at the work limit, and a shorter cycle may exist.
std::vector<std::uint32_t> shortestCycleOf(const StronglyConnectedComponent& scc,
                                           const std::function<bool(std::uint32_t)>& mayStart = {});

}  // namespace layerlint
