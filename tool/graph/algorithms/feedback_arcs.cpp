#include "graph/algorithms/feedback_arcs.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "graph/algorithms/lightest_order.h"

namespace layerlint {
namespace {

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
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> weights;
  // Of equal cuts, this numbering gives the one from the first member, where a finding is placed.
  const auto endsOf = [last = digraph.size() - 1](const Arc& arc) {
    return std::pair(last - arc.from, last - arc.to);
  };
  for (const Arc& arc : digraph.arcs()) ++weights[endsOf(arc)];
  std::vector<WeightedArc> edges;
  edges.reserve(weights.size());
  for (const auto& [ends, weight] : weights) edges.push_back({ends.first, ends.second, weight});
  std::vector<std::uint32_t> positions(digraph.size());
  std::uint32_t next = 0;
  for (const std::uint32_t node : lightestOrder(digraph.size(), edges)) positions[node] = next++;

  std::vector<std::vector<std::uint32_t>> kept(digraph.size());
  for (const WeightedArc& edge : edges) {
    if (positions[edge.from] < positions[edge.to]) kept[edge.from].push_back(edge.to);
  }
  // An order that is not the very best can have backward edges that close no cycle.
  std::ranges::stable_sort(edges, std::greater(), &WeightedArc::weight);
  std::set<std::pair<std::uint32_t, std::uint32_t>> cut;
  std::size_t work = 0;
  for (const WeightedArc& edge : edges) {
    if (positions[edge.from] < positions[edge.to]) continue;
    if (work < scc.workLimit() && !reaches(kept, edge.to, edge.from, work)) {
      kept[edge.from].push_back(edge.to);
    } else {
      cut.emplace(edge.from, edge.to);
    }
  }
  std::vector<std::uint32_t> feedbackArcs;
  for (const Arc& arc : digraph.arcs()) {
    if (cut.contains(endsOf(arc))) feedbackArcs.push_back(arc.id);
  }
  return feedbackArcs;
}

}  // namespace layerlint
