#include "graph/algorithms/dominators.h"

#include <algorithm>
#include <numeric>

#include "graph/source_text.h"

namespace layerlint::explore {
namespace {

/// The part of the search tree that has been dealt with, with compressed paths.
struct Forest {
  std::vector<std::uint32_t> ancestor;
  std::vector<std::uint32_t> semidominator;
  std::vector<std::uint32_t> best;
  std::vector<std::uint32_t> path;

  explicit Forest(std::size_t size) : ancestor(size, kNone), semidominator(size) {
    std::iota(semidominator.begin(), semidominator.end(), 0);
    best = semidominator;
  }

  /// The node with the lowest semidominator on the way up, the root aside.
  std::uint32_t bestAbove(std::uint32_t node) {
    for (std::uint32_t at = node; ancestor[at] != kNone && ancestor[ancestor[at]] != kNone;
         at = ancestor[at]) {
      path.push_back(at);
    }
    for (; !path.empty(); path.pop_back()) {
      const std::uint32_t at = path.back();
      const std::uint32_t up = ancestor[at];
      if (semidominator[best[up]] < semidominator[best[at]]) best[at] = best[up];
      ancestor[at] = ancestor[up];
    }
    return best[node];
  }
};

std::vector<std::uint32_t> nearestDominators(std::span<const std::uint32_t> parents,
                                             std::span<const Arc> arcs) {
  const std::uint32_t size = parents.size();
  const Digraph backward = Digraph(size, arcs).reversed();
  Forest forest(size);
  std::vector<std::uint32_t>& semi = forest.semidominator;
  std::vector<std::uint32_t> above(size);
  // Linked lists of the nodes that wait for their semidominator to be dealt with.
  std::vector<std::uint32_t> firstWaiting(size, kNone);
  std::vector<std::uint32_t> nextWaiting(size);
  for (std::uint32_t node = size - 1; node > 0; --node) {
    for (const Arc& arc : backward.arcsFrom(node)) {
      semi[node] = std::min(semi[node], semi[forest.bestAbove(arc.to)]);
    }
    nextWaiting[node] = firstWaiting[semi[node]];
    firstWaiting[semi[node]] = node;
    const std::uint32_t parent = forest.ancestor[node] = parents[node];
    for (std::uint32_t& next = firstWaiting[parent]; next != kNone; next = nextWaiting[next]) {
      const std::uint32_t best = forest.bestAbove(next);
      above[next] = semi[best] < semi[next] ? best : parent;
    }
  }
  for (std::uint32_t node = 1; node < size; ++node) {
    if (above[node] != semi[node]) above[node] = above[above[node]];
  }
  return above;
}

}  // namespace

Dominators::Dominators(std::span<const std::uint32_t> parents, std::span<const Arc> arcs)
    : above_(nearestDominators(parents, arcs)), first_(parents.size()), size_(parents.size(), 1) {
  for (std::size_t node = parents.size() - 1; node > 0; --node) size_[above_[node]] += size_[node];
  std::vector<std::uint32_t> used(parents.size(), 1);
  for (std::size_t node = 1; node < parents.size(); ++node) {
    first_[node] = first_[above_[node]] + used[above_[node]];
    used[above_[node]] += size_[node];
  }
}

}  // namespace layerlint::explore
