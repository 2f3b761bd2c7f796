#include "explore/tiers.h"

#include <algorithm>
#include <bit>

#include "graph/algorithms/digraph.h"

namespace layerlint::explore {
namespace {

using Order = std::vector<std::uint32_t>;

constexpr std::size_t kLargestExactScc = 16;

/// Dynamic programming over subsets: the best order of each subset, placed above the other groups.
Order exactOrder(const Order& scc, const IncludeCounts& counts) {
  const std::uint32_t all = (1U << scc.size()) - 1;
  std::vector<std::uint64_t> upwardCost(all + 1, UINT64_MAX);
  std::vector<std::uint8_t> lowest(all + 1);
  upwardCost[0] = 0;
  for (std::uint32_t subset = 1; subset <= all; ++subset) {
    for (std::uint32_t members = subset; members != 0; members &= members - 1) {
      const int last = std::countr_zero(members);
      const std::uint32_t above = subset ^ (1U << last);
      const std::vector<std::uint32_t>& row = counts[scc[last]];
      std::uint64_t cost = upwardCost[above];
      for (std::uint32_t rest = above; rest != 0; rest &= rest - 1) {
        cost += row[scc[std::countr_zero(rest)]];
      }
      if (cost > upwardCost[subset]) continue;
      upwardCost[subset] = cost;
      lowest[subset] = last;
    }
  }
  Order order;
  for (std::uint32_t subset = all; subset != 0; subset ^= 1U << lowest[subset]) {
    order.push_back(scc[lowest[subset]]);
  }
  std::ranges::reverse(order);
  return order;
}

/// Returns whether the group moved.
bool moveToBestPlace(std::uint32_t group, Order& order, const IncludeCounts& counts) {
  const std::size_t old = std::ranges::find(order, group) - order.begin();
  order.erase(order.begin() + old);
  std::vector<std::int64_t> costAt = {0};
  for (const std::uint32_t other : order) {
    costAt.push_back(costAt.back() + counts[group][other] - counts[other][group]);
  }
  const auto best = std::ranges::min_element(costAt);
  const bool gains = *best < costAt[old];
  order.insert(order.begin() + (gains ? best - costAt.begin() : old), group);
  return gains;
}

/// The greedy method of Eades, Lin and Smyth: sinks go to the bottom, sources to the top, and then
/// the group whose out-degree most exceeds its in-degree.
Order greedyOrder(Order rest, const IncludeCounts& counts) {
  std::vector<std::int64_t> out(counts.size());
  std::vector<std::int64_t> in(counts.size());
  for (const std::uint32_t from : rest) {
    for (const std::uint32_t to : rest) {
      if (from == to) continue;
      out[from] += counts[from][to];
      in[to] += counts[from][to];
    }
  }
  Order top;
  Order bottom;
  while (!rest.empty()) {
    const std::uint32_t next = std::ranges::max(rest, {}, [&](std::uint32_t group) {
      return std::pair(out[group] == 0 || in[group] == 0, out[group] - in[group]);
    });
    (out[next] == 0 ? bottom : top).push_back(next);
    std::erase(rest, next);
    for (const std::uint32_t other : rest) {
      out[other] -= counts[other][next];
      in[other] -= counts[next][other];
    }
  }
  top.insert(top.end(), bottom.rbegin(), bottom.rend());
  return top;
}

Order improvedOrder(const Order& scc, const IncludeCounts& counts) {
  Order order = greedyOrder(scc, counts);
  for (bool moved = true; moved;) {
    moved = false;
    for (const std::uint32_t group : scc) moved |= moveToBestPlace(group, order, counts);
  }
  return order;
}

}  // namespace

Order bestOrder(const IncludeCounts& counts) {
  std::vector<Arc> arcs;
  for (std::uint32_t from = 0; from < counts.size(); ++from) {
    for (std::uint32_t to = 0; to < counts.size(); ++to) {
      if (counts[from][to] != 0) arcs.push_back({from, to});
    }
  }
  const std::vector<std::uint32_t> components = Digraph(counts.size(), arcs).components();
  std::vector<Order> sccs(counts.size());
  for (std::uint32_t group = 0; group < counts.size(); ++group) {
    sccs[counts.size() - 1 - components[group]].push_back(group);
  }
  Order order;
  for (const Order& scc : sccs) {
    const Order part =
        scc.size() <= kLargestExactScc ? exactOrder(scc, counts) : improvedOrder(scc, counts);
    order.insert(order.end(), part.begin(), part.end());
  }
  return order;
}

std::vector<std::uint32_t> tiersOf(const IncludeCounts& counts) {
  const Order order = bestOrder(counts);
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
