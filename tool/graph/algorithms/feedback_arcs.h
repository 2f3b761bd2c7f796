#pragma once

#include <cstdint>
#include <vector>

#include "graph/algorithms/scc.h"

namespace layerlint {

/// The ids of a feedback arc set: arcs without which the component has no cycle. They are the
/// fewest that lightestOrder finds, where parallel arcs count one each.
std::vector<std::uint32_t> feedbackArcsOf(const StronglyConnectedComponent& scc);

}  // namespace layerlint
