#include "graph/algorithms/lightest_order.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <queue>
#include <tuple>
#include <utility>

#include "graph/algorithms/digraph.h"

namespace layerlint {
namespace {

using NodeOrder = std::vector<std::uint32_t>;

constexpr std::size_t kLargestExactScc = 16;
/// Up to this size the exact order costs less than finding out whether it is needed.
constexpr std::size_t kLargestQuickScc = 10;

/// Dynamic programming over subsets: the best order of each subset, placed before the other nodes.
NodeOrder exactOrder(std::size_t size, std::span<const WeightedArc> arcs) {
  // The weight from a node into a subset is the sum of two look-ups, one for each byte of it.
  const std::size_t row = std::size_t{1} << std::min<std::size_t>(size, 8);
  std::vector<std::uint64_t> weightInto(2 * size * row);
  for (const WeightedArc& arc : arcs) {
    for (std::size_t byte = 0; byte < row; ++byte) {
      if ((byte >> arc.to % 8 & 1) != 0) {
        weightInto[(2 * arc.from + arc.to / 8) * row + byte] += arc.weight;
      }
    }
  }
  const std::uint32_t all = (1U << size) - 1;
  std::vector<std::uint64_t> backward(all + 1, UINT64_MAX);
  std::vector<std::uint8_t> lastOf(all + 1);
  backward[0] = 0;
  for (std::uint32_t subset = 1; subset <= all; ++subset) {
    for (std::uint32_t members = subset; members != 0; members &= members - 1) {
      const int last = std::countr_zero(members);
      const std::uint32_t before = subset ^ (1U << last);
      const std::uint64_t* weights = &weightInto[2 * row * last];
      const std::uint64_t cost =
          backward[before] + weights[before & 0xff] + weights[row + (before >> 8)];
      if (cost > backward[subset]) continue;
      backward[subset] = cost;
      lastOf[subset] = last;
    }
  }
  NodeOrder order;
  for (std::uint32_t subset = all; subset != 0; subset ^= 1U << lastOf[subset]) {
    order.push_back(lastOf[subset]);
  }
  std::ranges::reverse(order);
  return order;
}

/// Orders one SCC greedily, and then moves single nodes for as long as that helps.
class OrderSearch {
 public:
  OrderSearch(std::size_t size, std::span<const WeightedArc> arcs)
      : arcs_(arcs), neighbours_(size), places_(size) {
    for (const WeightedArc& arc : arcs) {
      neighbours_[arc.from].push_back({arc.to, arc.weight});
      neighbours_[arc.to].push_back({arc.from, -std::int64_t{arc.weight}});
    }
    placeGreedily();
    descend();
  }

  /// Leaves a local optimum by moving one node to an end, and keeps the result if it is better.
  void perturb() {
    const std::size_t limit = work_ + std::min<std::size_t>(2'000 * arcs_.size(), 500'000);
    std::uint64_t best = cost();
    for (std::size_t step = 0, failures = 0; work_ < limit && failures < 2 * places_.size();
         ++step, ++failures) {
      const std::vector<double> kept = places_;
      const auto node = static_cast<std::uint32_t>(step / 2 % places_.size());
      places_[node] = step % 2 == 0 ? -1 : static_cast<double>(places_.size());
      // The neighbours go first, or the node would only move back.
      for (const Neighbour& neighbour : neighbours_[node]) moveToBestPlace(neighbour.node);
      descend();
      if (const std::uint64_t found = cost(); found < best) {
        best = found;
        failures = 0;
      } else {
        places_ = kept;
      }
    }
  }

  /// Whether no order can be lighter: every order has a backward arc, and one of any two arcs that
  /// oppose each other.
  bool isOptimal() const {
    std::uint64_t opposed = 0;
    for (const WeightedArc& arc : arcs_) {
      for (const Neighbour& other : neighbours_[arc.from]) {
        if (arc.from < arc.to && other.node == arc.to && other.weight < 0) {
          opposed += std::min<std::uint64_t>(arc.weight, -other.weight);
        }
      }
    }
    const std::uint64_t lightest = std::ranges::min(arcs_, {}, &WeightedArc::weight).weight;
    return cost() <= std::max(opposed, lightest);
  }

  NodeOrder order() const {
    NodeOrder order(places_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t node) { return placeOf(node); });
    return order;
  }

 private:
  struct Neighbour {
    std::uint32_t node = 0;
    std::int64_t weight = 0;  ///< Negative for an arc that comes in.
  };

  std::pair<double, std::uint32_t> placeOf(std::uint32_t node) const {
    return {places_[node], node};
  }

  std::uint64_t cost() const {
    std::uint64_t sum = 0;
    for (const WeightedArc& arc : arcs_) {
      if (placeOf(arc.from) > placeOf(arc.to)) sum += arc.weight;
    }
    return sum;
  }

  /// The method of Eades, Lin and Smyth: sinks go last, sources first, and then the node whose
  /// outgoing weight most exceeds its incoming weight.
  void placeGreedily() {
    const auto size = static_cast<std::uint32_t>(places_.size());
    std::vector<std::int64_t> out(size);
    std::vector<std::int64_t> in(size);
    for (const WeightedArc& arc : arcs_) {
      out[arc.from] += arc.weight;
      in[arc.to] += arc.weight;
    }
    const auto priorityOf = [&](std::uint32_t node) {
      return std::tuple(out[node] == 0 || in[node] == 0, out[node] - in[node], node);
    };
    std::priority_queue<decltype(priorityOf(0))> queue;
    for (std::uint32_t node = 0; node < size; ++node) queue.push(priorityOf(node));
    std::vector<bool> isPlaced(size);
    for (std::uint32_t front = 0, back = size; front < back;) {
      const auto priority = queue.top();
      queue.pop();
      const std::uint32_t node = std::get<2>(priority);
      if (isPlaced[node] || priority != priorityOf(node)) continue;
      isPlaced[node] = true;
      places_[node] = out[node] == 0 ? --back : front++;
      for (const auto& [other, weight] : neighbours_[node]) {
        (weight > 0 ? in : out)[other] -= std::max(weight, -weight);
        if (!isPlaced[other]) queue.push(priorityOf(other));
      }
    }
  }

  void descend() {
    constexpr int kMostPasses = 20;
    bool moved = true;
    for (int pass = 0; moved && pass < kMostPasses; ++pass) {
      moved = false;
      for (std::uint32_t node = 0; node < places_.size(); ++node) moved |= moveToBestPlace(node);
      moved |= rotate();
    }
  }

  /// Moves the best number of nodes from the front to the back, as a long cycle needs, and makes
  /// the places whole numbers again. Returns whether any node moved.
  bool rotate() {
    NodeOrder nodes = order();
    std::int64_t cost = 0;
    std::int64_t best = 0;
    auto first = nodes.begin();
    for (auto node = nodes.begin(); node != nodes.end(); ++node) {
      if (cost < best) {
        best = cost;
        first = node;
      }
      for (const Neighbour& other : neighbours_[*node]) cost += other.weight;
    }
    std::ranges::rotate(nodes, first);
    double next = 0;
    for (const std::uint32_t node : nodes) places_[node] = next++;
    return best < 0;
  }

  /// Only a node's neighbours bear on its cost, so it is tried in each gap between them. Returns
  /// whether it moved.
  bool moveToBestPlace(std::uint32_t node) {
    std::vector<Neighbour>& others = neighbours_[node];
    work_ += others.size();
    std::ranges::sort(others, {}, [&](const Neighbour& other) { return placeOf(other.node); });
    std::int64_t cost = 0;  // Beside that of the place before all neighbours.
    std::int64_t current = 0;
    std::int64_t best = 0;
    double bestPlace = places_[others.front().node] - 1;
    for (std::size_t at = 0; at < others.size(); ++at) {
      cost += others[at].weight;
      if (placeOf(others[at].node) < placeOf(node)) current = cost;
      const double from = places_[others[at].node];
      const double to = at + 1 < others.size() ? places_[others[at + 1].node] : from + 2;
      const double between = (from + to) / 2;
      if (cost < best && from < between && between < to) {
        best = cost;
        bestPlace = between;
      }
    }
    if (best >= current) return false;
    places_[node] = bestPlace;
    return true;
  }

  std::span<const WeightedArc> arcs_;
  std::vector<std::vector<Neighbour>> neighbours_;
  /// Fractions let a node move between two others without shifting the rest.
  std::vector<double> places_;
  std::size_t work_ = 0;
};

NodeOrder orderOfScc(std::size_t size, std::span<const WeightedArc> arcs) {
  if (size == 1) return {0};
  if (size <= kLargestQuickScc) return exactOrder(size, arcs);
  OrderSearch search(size, arcs);
  if (size <= kLargestExactScc) return search.isOptimal() ? search.order() : exactOrder(size, arcs);
  search.perturb();
  return search.order();
}

}  // namespace

std::vector<std::uint32_t> lightestOrder(std::size_t nodeCount, std::span<const WeightedArc> arcs) {
  std::vector<Arc> plain;
  plain.reserve(arcs.size());
  for (const WeightedArc& arc : arcs) plain.push_back({arc.from, arc.to});
  const std::vector<std::uint32_t> sccOf = Digraph(nodeCount, plain).components();
  std::vector<NodeOrder> members(nodeCount);
  std::vector<std::uint32_t> indexOf(nodeCount);
  for (std::uint32_t node = 0; node < nodeCount; ++node) {
    indexOf[node] = static_cast<std::uint32_t>(members[sccOf[node]].size());
    members[sccOf[node]].push_back(node);
  }
  std::vector<std::vector<WeightedArc>> inner(nodeCount);
  for (const auto& [from, to, weight] : arcs) {
    if (from != to && sccOf[from] == sccOf[to]) {
      inner[sccOf[from]].push_back({indexOf[from], indexOf[to], weight});
    }
  }
  NodeOrder order;
  for (std::size_t scc = nodeCount; scc-- > 0;) {
    if (members[scc].empty()) continue;
    for (const std::uint32_t index : orderOfScc(members[scc].size(), inner[scc])) {
      order.push_back(members[scc][index]);
    }
  }
  return order;
}

}  // namespace layerlint
