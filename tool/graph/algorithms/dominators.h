#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/algorithms/digraph.h"

namespace layerlint::explore {

/// Which nodes lie on every path from node 0 to another, by Lengauer and Tarjan's method.
class Dominators {
 public:
  /// The nodes must be numbered in the preorder of a depth-first search from node 0. `parents` has
  /// each node's parent in that search.
  Dominators(std::span<const std::uint32_t> parents, std::span<const Arc> arcs);

  /// The immediate dominator, which has a lower number. 0 for node 0.
  std::uint32_t above(std::uint32_t node) const { return idom_[node]; }

  /// Every node dominates itself.
  bool dominates(std::uint32_t node, std::uint32_t other) const {
    return first_[node] <= first_[other] && first_[other] < first_[node] + size_[node];
  }

 private:
  std::vector<std::uint32_t> idom_;
  /// Preorder positions in the dominator tree, in which each subtree is a contiguous range.
  std::vector<std::uint32_t> first_;
  std::vector<std::uint32_t> size_;
};

}  // namespace layerlint::explore
