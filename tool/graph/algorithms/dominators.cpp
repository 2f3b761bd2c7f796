#include "graph/algorithms/dominators.h"

#include <algorithm>
#include <numeric>

#include "graph/source_text.h"

namespace layerlint::explore {
namespace {

/// The processed part of the depth-first tree, with path compression.
struct Forest {
  std::vector<std::uint32_t> ancestor;
  std::vector<std::uint32_t> semidominator;
  std::vector<std::uint32_t> best;
  std::vector<std::uint32_t> path;

  explicit Forest(std::size_t size) : ancestor(size, kNone), semidominator(size) {
    std::iota(semidominator.begin(), semidominator.end(), 0);
    best = semidominator;
  }

  /// The node with the least semidominator on the path to the root, the root excluded.
  std::uint32_t eval(std::uint32_t node) {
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

std::vector<std::uint32_t> immediateDominators(std::span<const std::uint32_t> parents,
                                               std::span<const Arc> arcs) {
  const std::uint32_t size = parents.size();
  const Digraph backward = Digraph(size, arcs).reversed();
  Forest forest(size);
  std::vector<std::uint32_t>& semi = forest.semidominator;
  std::vector<std::uint32_t> idom(size);
  // For each node, a linked list of the nodes whose semidominator it is.
  std::vector<std::uint32_t> bucket(size, kNone);
  std::vector<std::uint32_t> nextInBucket(size);
  for (std::uint32_t node = size - 1; node > 0; --node) {
    for (const Arc& arc : backward.arcsFrom(node)) {
      semi[node] = std::min(semi[node], semi[forest.eval(arc.to)]);
    }
    nextInBucket[node] = bucket[semi[node]];
    bucket[semi[node]] = node;
    const std::uint32_t parent = forest.ancestor[node] = parents[node];
    for (std::uint32_t& next = bucket[parent]; next != kNone; next = nextInBucket[next]) {
      const std::uint32_t best = forest.eval(next);
      idom[next] = semi[best] < semi[next] ? best : parent;
    }
  }
  for (std::uint32_t node = 1; node < size; ++node) {
    if (idom[node] != semi[node]) idom[node] = idom[idom[node]];
  }
  return idom;
}

}  // namespace

Dominators::Dominators(std::span<const std::uint32_t> parents, std::span<const Arc> arcs)
    : idom_(immediateDominators(parents, arcs)), first_(parents.size()), size_(parents.size(), 1) {
  for (std::size_t node = parents.size() - 1; node > 0; --node) size_[idom_[node]] += size_[node];
  std::vector<std::uint32_t> used(parents.size(), 1);
  for (std::size_t node = 1; node < parents.size(); ++node) {
    first_[node] = first_[idom_[node]] + used[idom_[node]];
    used[idom_[node]] += size_[node];
  }
}

}  // namespace layerlint::explore
