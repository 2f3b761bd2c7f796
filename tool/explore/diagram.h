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
    std::uint32_t violations = 0;  ///< Those of the includes that lie on a finding's chain.
    bool inactive = true;          ///< Nobody takes any of the includes.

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
