#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "explore/grouping.h"
#include "explore/scene.h"

namespace layerlint::explore {

/// Boxes and arrows, in the same order on every run.
struct Diagram {
  struct Node {
    std::string name;
    std::uint32_t files = 0;
    bool focused = false;
  };

  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t includes = 0;
    std::uint32_t violations = 0;  ///< How many of the includes lie on a finding's chain.
    bool inactive = true;          ///< All of the includes are inactive.

    /// "12", or "12 (3 at fault)".
    std::string label() const;
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

/// Includes within a group get no arrow, unless one of them is at fault.
Diagram diagramOf(const Graph& graph, const Scene& scene, const Grouping& grouping,
                  std::span<const Fault> faults);

}  // namespace layerlint::explore
