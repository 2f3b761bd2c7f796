#include "graph/algorithms/feedback_arcs.h"

#include <iterator>
#include <queue>
#include <span>
#include <tuple>

#include "graph/source_text.h"

namespace layerlint {
namespace {

/// A position for each node such that few arcs lead backward, by the greedy method of Eades, Lin
/// and Smyth: sinks go last, sources first, and then the node whose out-degree most exceeds its
/// in-degree.
std::vector<std::uint32_t> greedyPositions(const Digraph& forward) {
  const Digraph backward = forward.reversed();
  std::vector<std::int64_t> outDegree(forward.size());
  std::vector<std::int64_t> inDegree(forward.size());
  const auto priorityOf = [&](std::uint32_t node) {
    return std::tuple(outDegree[node] == 0 || inDegree[node] == 0, outDegree[node] - inDegree[node],
                      node);
  };
  std::priority_queue<decltype(priorityOf(0))> queue;
  for (std::uint32_t node = 0; node < forward.size(); ++node) {
    outDegree[node] = std::ssize(forward.arcsFrom(node));
    inDegree[node] = std::ssize(backward.arcsFrom(node));
    queue.push(priorityOf(node));
  }
  std::vector<std::uint32_t> positions(forward.size(), kNone);
  for (std::uint32_t front = 0, back = forward.size(); front < back;) {
    const auto priority = queue.top();
    queue.pop();
    const std::uint32_t node = std::get<2>(priority);
    if (positions[node] != kNone || priority != priorityOf(node)) continue;
    positions[node] = outDegree[node] == 0 ? --back : front++;
    const auto release = [&](std::span<const Arc> arcs, std::vector<std::int64_t>& degrees) {
      for (const Arc& arc : arcs) {
        --degrees[arc.to];
        if (positions[arc.to] == kNone) queue.push(priorityOf(arc.to));
      }
    };
    release(forward.arcsFrom(node), inDegree);
    release(backward.arcsFrom(node), outDegree);
  }
  return positions;
}

/// Adds the number of arcs visited to `work`.
bool reaches(const std::vector<std::vector<std::uint32_t>>& successors, std::uint32_t from,
             std::uint32_t to, std::size_t& work) {
  std::vector<bool> isVisited(successors.size());
  std::vector<std::uint32_t> queue = {from};
  work += successors.size() / 64;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (queue[next] == to) return true;
    work += successors[queue[next]].size();
    for (const std::uint32_t node : successors[queue[next]]) {
      if (!isVisited[node]) queue.push_back(node);
      isVisited[node] = true;
    }
  }
  return false;
}

}  // namespace

std::vector<std::uint32_t> feedbackArcsOf(const StronglyConnectedComponent& scc) {
  const Digraph digraph = scc.toDigraph();
  const std::vector<std::uint32_t> positions = greedyPositions(digraph);
  std::vector<std::vector<std::uint32_t>> kept(digraph.size());
  for (const Arc& arc : digraph.arcs()) {
    if (positions[arc.from] < positions[arc.to]) kept[arc.from].push_back(arc.to);
  }
  std::vector<std::uint32_t> feedbackArcs;
  std::size_t work = 0;
  for (const Arc& arc : digraph.arcs()) {
    if (positions[arc.from] < positions[arc.to]) continue;
    if (work < scc.workLimit() && !reaches(kept, arc.to, arc.from, work)) {
      kept[arc.from].push_back(arc.to);
    } else {
      feedbackArcs.push_back(arc.id);
    }
  }
  return feedbackArcs;
}

}  // namespace layerlint
