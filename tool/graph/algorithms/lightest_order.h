#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace layerlint {

struct WeightedArc {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t weight = 1;
};

/// The nodes in the order in which the arcs that lead backward weigh least. No two arcs may have
/// the same ends.
///
/// That is NP-hard, so within an SCC of more than 16 nodes the order is the best that a local
/// search finds in about linear time.
std::vector<std::uint32_t> lightestOrder(std::size_t nodeCount, std::span<const WeightedArc> arcs);

}  // namespace layerlint
