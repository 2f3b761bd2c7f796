#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "graph/algorithms/digraph.h"

namespace layerlint {

/// Nodes that all reach each other, or one that reaches itself.
struct StronglyConnectedComponent {
  std::vector<std::uint32_t> members;  ///< Sorted.
  std::vector<Arc> arcs;               ///< Every arc between members.

  /// The component alone, with each node replaced by its index in `members`.
  Digraph toDigraph() const;
  /// How many arcs a search of the component may visit, where a full search would be quadratic.
  std::size_t workLimit() const { return 1'000'000 + 8 * arcs.size(); }
};

/// The components that contain a cycle. The nodes are whatever numbers the arcs use: files, folders
/// or layers.
std::vector<StronglyConnectedComponent> findSccs(std::span<const Arc> arcs);

}  // namespace layerlint
