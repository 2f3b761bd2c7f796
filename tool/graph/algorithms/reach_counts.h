#pragma once

#include <cstdint>
#include <vector>

#include "graph/algorithms/digraph.h"

namespace layerlint {

struct ReachCount {
  std::uint32_t count = 0;  ///< The counted nodes that the node reaches, itself included.
  std::uint32_t component = 0;
  std::uint32_t componentSize = 0;
};

/// By node, the size of its transitive closure. Valid only for `starts` and the nodes that they
/// reach. Each block of 1,024 counted nodes costs one pass over the part of the graph that leads to
/// the block.
std::vector<ReachCount> countReaches(const Digraph& digraph,
                                     const std::vector<std::uint32_t>& starts,
                                     const std::vector<bool>& isCounted);

}  // namespace layerlint
