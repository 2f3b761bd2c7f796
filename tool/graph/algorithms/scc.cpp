#include "graph/algorithms/scc.h"

#include <algorithm>

#include "graph/source_text.h"

namespace layerlint {
namespace {

/// The graph with each node replaced by its index in `nodes`.
Digraph renumbered(const std::vector<std::uint32_t>& nodes, std::span<const Arc> arcs) {
  const auto indexOf = [&](std::uint32_t node) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(nodes, node) - nodes.begin());
  };
  std::vector<Arc> packed;
  packed.reserve(arcs.size());
  for (const Arc& arc : arcs) packed.push_back({indexOf(arc.from), indexOf(arc.to), arc.id});
  return {nodes.size(), packed};
}

}  // namespace

Digraph StronglyConnectedComponent::toDigraph() const {
  return renumbered(members, arcs);
}

std::vector<StronglyConnectedComponent> findSccs(std::span<const Arc> arcs) {
  std::vector<std::uint32_t> nodes;
  std::uint32_t limit = 0;
  for (const Arc& arc : arcs) limit = std::max({limit, arc.from + 1, arc.to + 1});
  // Few arcs among high numbers must not cost as much as the whole graph.
  const bool isSparse = arcs.size() * 16 < limit;
  if (isSparse) {
    for (const Arc& arc : arcs) nodes.insert(nodes.end(), {arc.from, arc.to});
    std::ranges::sort(nodes);
    nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
  }
  const auto original = [&](std::uint32_t node) { return isSparse ? nodes[node] : node; };
  const Digraph digraph = isSparse ? renumbered(nodes, arcs) : Digraph(limit, arcs);
  const std::vector<std::uint32_t> components = digraph.components();

  std::vector<StronglyConnectedComponent> sccs;
  std::vector<std::size_t> sccOf(digraph.size(), kNone);
  for (const Arc& arc : digraph.arcs()) {
    if (components[arc.from] != components[arc.to]) continue;
    std::size_t& index = sccOf[components[arc.from]];
    if (index == kNone) {
      index = sccs.size();
      sccs.emplace_back();
    }
    StronglyConnectedComponent& scc = sccs[index];
    const std::uint32_t from = original(arc.from);
    if (scc.members.empty() || scc.members.back() != from) scc.members.push_back(from);
    scc.arcs.push_back({from, original(arc.to), arc.id});
  }
  return sccs;
}

}  // namespace layerlint
