#include "graph/algorithms/scc.h"

#include <algorithm>
#include <queue>
#include <tuple>

#include "graph/source_text.h"

namespace layerlint {
namespace {

/// The arcs that a search which would be quadratic may look at.
std::size_t workAllowedOn(const StronglyConnectedComponent& scc) {
  return 1'000'000 + 8 * scc.arcs.size();
}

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

/// A place for each node such that few arcs lead backward, by the greedy method of Eades, Lin and
/// Smyth: sinks go last, sources first, and then the node whose arcs most point away from it.
std::vector<std::uint32_t> placesIn(const Digraph& forward) {
  const Digraph backward = forward.reversed();
  std::vector<std::int64_t> leaving(forward.size());
  std::vector<std::int64_t> entering(forward.size());
  const auto priorityOf = [&](std::uint32_t node) {
    return std::tuple(leaving[node] == 0 || entering[node] == 0, leaving[node] - entering[node],
                      node);
  };
  std::priority_queue<decltype(priorityOf(0))> queue;
  for (std::uint32_t node = 0; node < forward.size(); ++node) {
    leaving[node] = std::ssize(forward.arcsFrom(node));
    entering[node] = std::ssize(backward.arcsFrom(node));
    queue.push(priorityOf(node));
  }
  std::vector<std::uint32_t> places(forward.size(), kNone);
  for (std::uint32_t front = 0, back = forward.size(); front < back;) {
    const auto priority = queue.top();
    queue.pop();
    const std::uint32_t node = std::get<2>(priority);
    if (places[node] != kNone || priority != priorityOf(node)) continue;
    places[node] = leaving[node] == 0 ? --back : front++;
    const auto release = [&](std::span<const Arc> arcs, std::vector<std::int64_t>& degrees) {
      for (const Arc& arc : arcs) {
        --degrees[arc.to];
        if (places[arc.to] == kNone) queue.push(priorityOf(arc.to));
      }
    };
    release(forward.arcsFrom(node), entering);
    release(backward.arcsFrom(node), leaving);
  }
  return places;
}

/// Adds the arcs that it looks at to `work`.
bool reaches(const std::vector<std::vector<std::uint32_t>>& successors, std::uint32_t from,
             std::uint32_t to, std::size_t& work) {
  std::vector<bool> seen(successors.size());
  std::vector<std::uint32_t> queue = {from};
  work += successors.size() / 64;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    if (queue[next] == to) return true;
    work += successors[queue[next]].size();
    for (const std::uint32_t node : successors[queue[next]]) {
      if (!seen[node]) queue.push_back(node);
      seen[node] = true;
    }
  }
  return false;
}

}  // namespace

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

std::vector<std::uint32_t> shortestCycleOf(const StronglyConnectedComponent& scc,
                                           const std::function<bool(std::uint32_t)>& mayStart) {
  const Digraph digraph = renumbered(scc.members, scc.arcs);
  std::vector<std::uint32_t> best;
  std::vector<const Arc*> cameBy(digraph.size());
  std::vector<std::size_t> depth(digraph.size());
  std::vector<std::uint32_t> queue;
  std::size_t work = 0;
  for (std::uint32_t start = 0; start < digraph.size() && work < workAllowedOn(scc); ++start) {
    if (mayStart && !mayStart(scc.members[start])) continue;
    for (const std::uint32_t node : queue) cameBy[node] = nullptr;
    queue.assign(1, start);
    depth[start] = 0;
    for (std::size_t next = 0; next < queue.size() && cameBy[start] == nullptr; ++next) {
      const std::uint32_t node = queue[next];
      if (!best.empty() && depth[node] + 1 >= best.size()) break;
      for (const Arc& arc : digraph.arcsFrom(node)) {
        ++work;
        if (cameBy[arc.to] != nullptr) continue;
        cameBy[arc.to] = &arc;
        if (arc.to == start) break;
        depth[arc.to] = depth[node] + 1;
        queue.push_back(arc.to);
      }
    }
    if (cameBy[start] == nullptr) continue;
    best.clear();
    for (std::uint32_t node = start; best.empty() || node != start; node = cameBy[node]->from) {
      best.push_back(cameBy[node]->id);
    }
    std::ranges::reverse(best);
  }
  return best;
}

std::vector<std::uint32_t> cutOf(const StronglyConnectedComponent& scc) {
  const Digraph digraph = renumbered(scc.members, scc.arcs);
  const std::vector<std::uint32_t> places = placesIn(digraph);
  std::vector<std::vector<std::uint32_t>> kept(digraph.size());
  for (const Arc& arc : digraph.arcs()) {
    if (places[arc.from] < places[arc.to]) kept[arc.from].push_back(arc.to);
  }
  std::vector<std::uint32_t> cut;
  std::size_t work = 0;
  for (const Arc& arc : digraph.arcs()) {
    if (places[arc.from] < places[arc.to]) continue;
    if (work < workAllowedOn(scc) && !reaches(kept, arc.to, arc.from, work)) {
      kept[arc.from].push_back(arc.to);
    } else {
      cut.push_back(arc.id);
    }
  }
  return cut;
}

}  // namespace layerlint
