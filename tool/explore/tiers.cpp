#include "explore/tiers.h"

#include <algorithm>

#include "graph/algorithms/lightest_order.h"

namespace layerlint::explore {

std::vector<std::uint32_t> bestOrder(const IncludeCounts& counts) {
  std::vector<WeightedArc> arcs;
  for (std::uint32_t from = 0; from < counts.size(); ++from) {
    for (std::uint32_t to = 0; to < counts.size(); ++to) {
      if (counts[from][to] != 0) arcs.push_back({from, to, counts[from][to]});
    }
  }
  return lightestOrder(counts.size(), arcs);
}

std::vector<std::uint32_t> tiersOf(const IncludeCounts& counts) {
  const std::vector<std::uint32_t> order = bestOrder(counts);
  std::vector<std::uint32_t> tiers(counts.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    const std::uint32_t group = order[place];
    for (std::size_t earlier = 0; earlier < place; ++earlier) {
      const std::uint32_t above = order[earlier];
      if (counts[above][group] != 0 || counts[group][above] != 0) {
        tiers[group] = std::max(tiers[group], tiers[above] + 1);
      }
    }
  }
  return tiers;
}

}  // namespace layerlint::explore
