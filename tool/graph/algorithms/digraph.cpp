#include "graph/algorithms/digraph.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "graph/source_text.h"

namespace layerlint {

Digraph::Digraph(std::size_t nodeCount, std::span<const Arc> arcs)
    : starts_(nodeCount + 1), arcs_(arcs.size()) {
  for (const Arc& arc : arcs) ++starts_[arc.from + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<std::uint32_t> next = starts_;
  for (const Arc& arc : arcs) arcs_[next[arc.from]++] = arc;
}

Digraph Digraph::reversed() const {
  std::vector<Arc> turned = arcs_;
  for (Arc& arc : turned) std::swap(arc.from, arc.to);
  return {size(), turned};
}

// Tarjan's algorithm, with an explicit stack so that a deep graph cannot overflow the call stack.
std::vector<std::uint32_t> Digraph::components() const {
  std::vector<std::uint32_t> component(size(), kNone);
  std::vector<std::uint32_t> preorder(size(), kNone);
  std::vector<std::uint32_t> lowLink(size());
  std::vector<std::uint32_t> nextArc = starts_;
  std::vector<std::uint32_t> path;
  std::vector<std::uint32_t> unassigned;
  std::uint32_t visited = 0;
  std::uint32_t finished = 0;
  const auto enter = [&](std::uint32_t node) {
    preorder[node] = lowLink[node] = visited++;
    path.push_back(node);
    unassigned.push_back(node);
  };
  for (std::uint32_t root = 0; root < size(); ++root) {
    if (preorder[root] == kNone) enter(root);
    while (!path.empty()) {
      const std::uint32_t node = path.back();
      if (nextArc[node] < starts_[node + 1]) {
        const std::uint32_t next = arcs_[nextArc[node]++].to;
        if (preorder[next] == kNone) {
          enter(next);
        } else if (component[next] == kNone) {
          lowLink[node] = std::min(lowLink[node], preorder[next]);
        }
        continue;
      }
      path.pop_back();
      if (!path.empty()) lowLink[path.back()] = std::min(lowLink[path.back()], lowLink[node]);
      if (lowLink[node] != preorder[node]) continue;
      for (; component[node] == kNone; unassigned.pop_back()) {
        component[unassigned.back()] = finished;
      }
      ++finished;
    }
  }
  return component;
}

std::vector<bool> Digraph::reachedFrom(std::vector<std::uint32_t> starts) const {
  std::vector<bool> reached(size());
  for (const std::uint32_t start : starts) reached[start] = true;
  for (std::size_t next = 0; next < starts.size(); ++next) {
    for (const Arc& arc : arcsFrom(starts[next])) {
      if (!reached[arc.to]) starts.push_back(arc.to);
      reached[arc.to] = true;
    }
  }
  return reached;
}

}  // namespace layerlint
