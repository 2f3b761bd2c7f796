#pragma once

#include <cstdint>
#include <vector>

#include "graph/algorithms/scc.h"

namespace layerlint {

/// The ids of a feedback arc set: arcs without which the component has no cycle. The set is small,
/// but need not be a minimum one, which is NP-hard to find.
std::vector<std::uint32_t> feedbackArcsOf(const StronglyConnectedComponent& scc);

}  // namespace layerlint
