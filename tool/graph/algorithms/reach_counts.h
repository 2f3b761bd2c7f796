#pragma once

#include <cstdint>
#include <vector>

#include "graph/algorithms/digraph.h"

namespace layerlint {

struct ReachCount {
  std::uint32_t count = 0;  ///< Of the counted nodes that it reaches, itself among them.
  std::uint32_t component = 0;
  std::uint32_t componentSize = 0;
};

/// By node, the size of its transitive closure: for `starts` and all that they reach. It takes one
/// pass over the part of the graph that leads to them for each 1,024 counted nodes.
std::vector<ReachCount> countReaches(const Digraph& digraph,
                                     const std::vector<std::uint32_t>& starts,
                                     const std::vector<bool>& isCounted);

}  // namespace layerlint
