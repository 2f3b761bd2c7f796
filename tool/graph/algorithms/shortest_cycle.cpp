#include "graph/algorithms/shortest_cycle.h"

#include <algorithm>

#include "graph/source_text.h"

namespace layerlint {

std::vector<std::uint32_t> shortestCycleOf(const StronglyConnectedComponent& scc,
                                           const std::function<bool(std::uint32_t)>& mayStart) {
  const Digraph digraph = scc.toDigraph();
  std::vector<std::uint32_t> best;
  std::vector<const Arc*> parentArc(digraph.size());
  std::vector<std::size_t> depth(digraph.size());
  std::vector<std::uint32_t> queue;
  std::size_t work = 0;
  for (std::uint32_t start = 0; start < digraph.size() && work < scc.workLimit(); ++start) {
    if (mayStart && !mayStart(scc.members[start])) continue;
    for (const std::uint32_t node : queue) parentArc[node] = nullptr;
    queue.assign(1, start);
    depth[start] = 0;
    for (std::size_t next = 0; next < queue.size() && parentArc[start] == nullptr; ++next) {
      const std::uint32_t node = queue[next];
      if (!best.empty() && depth[node] + 1 >= best.size()) break;
      for (const Arc& arc : digraph.arcsFrom(node)) {
        ++work;
        if (parentArc[arc.to] != nullptr) continue;
        parentArc[arc.to] = &arc;
        if (arc.to == start) break;
        depth[arc.to] = depth[node] + 1;
        queue.push_back(arc.to);
      }
    }
    if (parentArc[start] == nullptr) continue;
    best.clear();
    for (std::uint32_t node = start; best.empty() || node != start; node = parentArc[node]->from) {
      best.push_back(parentArc[node]->id);
    }
    std::ranges::reverse(best);
  }
  return best;
}

}  // namespace layerlint
