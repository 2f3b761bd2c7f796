#include "graph/algorithms/reach_counts.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace layerlint::test {
namespace {

TEST(ReachCounts, EqualASearchFromEachNode) {
  constexpr std::uint32_t kNodes = 3000;  // Enough for several passes.
  std::mt19937 random(1);
  const auto below = [&](std::uint32_t limit) {
    return static_cast<std::uint32_t>(random() % limit);
  };
  std::vector<Arc> arcs;
  std::vector<bool> isCounted;
  std::vector<std::uint32_t> starts;
  for (std::uint32_t node = 0; node < kNodes; ++node) {
    isCounted.push_back(below(8) != 0);
    if (node % 23 == 0 || node + 100 > kNodes) starts.push_back(node);
    // Mostly downward, with a few arcs that close cycles.
    for (int arc = 0; arc < 3; ++arc) {
      arcs.push_back({node, std::min(node + 2 - std::min(node, below(60)), kNodes - 1)});
    }
  }
  const Digraph digraph(kNodes, arcs);
  const std::vector<ReachCount> reaches = countReaches(digraph, starts, isCounted);
  for (const std::uint32_t start : starts) {
    const std::vector<bool> isReached = digraph.reachedFrom({start});
    std::uint32_t count = 0;
    for (std::uint32_t node = 0; node < kNodes; ++node) count += isReached[node] && isCounted[node];
    ASSERT_EQ(reaches[start].count, count) << start;
  }
  EXPECT_GT(reaches.back().count, 2048);
}

}  // namespace
}  // namespace layerlint::test
