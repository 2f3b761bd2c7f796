#pragma once

#include <cstdint>
#include <vector>

namespace layerlint::explore {

/// How often each group includes each other one: `counts[from][to]`.
using IncludeCounts = std::vector<std::vector<std::uint32_t>>;

/// The groups, highest first, in the order with the fewest upward includes that lightestOrder
/// finds.
std::vector<std::uint32_t> bestOrder(const IncludeCounts& counts);

/// By group, its tier in that order. Tier 0 is the top, and each group lies just below its lowest
/// includer, so that no tier has includes within it.
std::vector<std::uint32_t> tiersOf(const IncludeCounts& counts);

}  // namespace layerlint::explore
