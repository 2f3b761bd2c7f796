#include "graph/algorithms/reach_counts.h"

#include <algorithm>
#include <bitset>
#include <span>

#include "graph/source_text.h"

namespace layerlint {
namespace {

constexpr std::size_t kNodesPerPass = 1024;

/// Counts the nodes that each component reaches, one block of nodes at a time.
class Counter {
 public:
  /// Each arc of `backward` leads from a component to a higher one, which reaches it.
  explicit Counter(const Digraph& backward)
      : backward_(backward), rowOf_(backward.size(), kNone), counts_(backward.size()) {}

  /// `block` has the component of each of its nodes.
  void add(std::span<const std::uint32_t> block) {
    std::vector<std::uint32_t> reaching;
    const auto discover = [&](std::uint32_t component) {
      if (rowOf_[component] != kNone) return;
      rowOf_[component] = static_cast<std::uint32_t>(reaching.size());
      reaching.push_back(component);
    };
    std::ranges::for_each(block, discover);
    for (std::size_t next = 0; next < reaching.size();) {
      for (const Arc& arc : backward_.arcsFrom(reaching[next++])) discover(arc.to);
    }
    rows_.assign(reaching.size(), {});
    for (std::size_t bit = 0; bit < block.size(); ++bit) rows_[rowOf_[block[bit]]].set(bit);
    std::ranges::sort(reaching);
    for (const std::uint32_t component : reaching) {
      const Row& row = rows_[rowOf_[component]];
      counts_[component] += static_cast<std::uint32_t>(row.count());
      for (const Arc& arc : backward_.arcsFrom(component)) rows_[rowOf_[arc.to]] |= row;
      rowOf_[component] = kNone;
    }
  }

  std::uint32_t countOf(std::uint32_t component) const { return counts_[component]; }

 private:
  using Row = std::bitset<kNodesPerPass>;

  const Digraph& backward_;
  std::vector<std::uint32_t> rowOf_;
  std::vector<Row> rows_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace

std::vector<ReachCount> countReaches(const Digraph& digraph,
                                     const std::vector<std::uint32_t>& starts,
                                     const std::vector<bool>& isCounted) {
  const std::vector<bool> isWanted = digraph.reachedFrom(starts);
  const std::vector<std::uint32_t> componentOf = digraph.components();
  std::vector<Arc> between;
  for (const Arc& arc : digraph.arcs()) {
    if (isWanted[arc.from] && componentOf[arc.from] != componentOf[arc.to]) {
      between.push_back({componentOf[arc.to], componentOf[arc.from]});
    }
  }
  std::vector<std::uint32_t> counted;
  std::vector<std::uint32_t> sizes(digraph.size());
  for (std::uint32_t node = 0; node < digraph.size(); ++node) {
    ++sizes[componentOf[node]];
    if (isWanted[node] && isCounted[node]) counted.push_back(componentOf[node]);
  }
  // Components with close numbers are mostly reached from the same few others, which keeps each
  // pass small.
  std::ranges::sort(counted);

  const Digraph backward(digraph.size(), between);
  Counter counter(backward);
  for (std::size_t first = 0; first < counted.size(); first += kNodesPerPass) {
    counter.add(std::span(counted).subspan(first, std::min(kNodesPerPass, counted.size() - first)));
  }
  std::vector<ReachCount> reaches;
  reaches.reserve(digraph.size());
  for (const std::uint32_t component : componentOf) {
    reaches.push_back({counter.countOf(component), component, sizes[component]});
  }
  return reaches;
}

}  // namespace layerlint
