#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/algorithms/digraph.h"

namespace layerlint::explore {

/// Which nodes lie on every path from node 0 to another, by Lengauer and Tarjan's method.
class Dominators {
 public:
  /// The nodes are numbered as a depth-first search from node 0 meets them, and `parents` has the
  /// node from which it met each.
  Dominators(std::span<const std::uint32_t> parents, std::span<const Arc> arcs);

  /// The nearest other node that dominates it, which has a lower number. 0 for node 0.
  std::uint32_t above(std::uint32_t node) const { return above_[node]; }

  /// Every node dominates itself.
  bool dominates(std::uint32_t node, std::uint32_t other) const {
    return first_[node] <= first_[other] && first_[other] < first_[node] + size_[node];
  }

 private:
  std::vector<std::uint32_t> above_;
  /// The tree's nodes are laid out so that each subtree is one stretch.
  std::vector<std::uint32_t> first_;
  std::vector<std::uint32_t> size_;
};

}  // namespace layerlint::explore
