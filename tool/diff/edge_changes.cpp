#include "diff/edge_changes.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "graph/algorithms/digraph.h"
#include "graph/algorithms/paths.h"
#include "graph/chains/translation_unit_view.h"

namespace layerlint::diff {
namespace {

/// The graph whose nodes are groups.
class GroupGraph {
 public:
  struct Edge {
    std::uint32_t includes = 0;
    IncludeId first = kNone;  ///< An active one, if there is any.
  };

  explicit GroupGraph(const Groups& groups) {
    const Graph& graph = groups.graph;
    std::vector<std::uint32_t> nodeOf;
    nodeOf.reserve(groups.names.size());
    for (const std::string& name : groups.names) {
      if (!name.empty() && nodes_.emplace(name, names.size()).second) names.push_back(name);
      nodeOf.push_back(name.empty() ? kNone : nodes_.at(name));
    }
    for (IncludeId id = 0; id < graph.includes().size(); ++id) {
      const Include& include = graph.include(id);
      const std::uint32_t from = nodeOf[include.from];
      const std::uint32_t to = nodeOf[include.to];
      if (from == to || from == kNone || to == kNone || !isHop(include) ||
          !graph.file(include.from).isProject() || groups.excluded[include.from]) {
        continue;
      }
      Edge& edge = edges[{from, to}];
      if (edge.includes++ == 0 || (isActive(include) && !isActive(graph.include(edge.first)))) {
        edge.first = id;
      }
    }
  }

  bool hasEdge(std::string_view from, std::string_view to) const {
    return nodes_.contains(from) && nodes_.contains(to) &&
           edges.contains({nodes_.at(from), nodes_.at(to)});
  }

  /// The id of an arc is the node that it leaves.
  Digraph toDigraph() const {
    std::vector<Arc> arcs;
    arcs.reserve(edges.size());
    for (const auto& [ends, edge] : edges) arcs.push_back({ends.first, ends.second, ends.first});
    return {names.size(), arcs};
  }

  std::vector<std::string_view> names;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Edge> edges;

 private:
  std::unordered_map<std::string_view, std::uint32_t> nodes_;
};

}  // namespace

void adoptGroups(const Side& side, const Groups& other, Groups& own) {
  for (FileId file = 0; file < own.names.size(); ++file) {
    if (!own.names[file].empty() || side.otherFile[file] == kNone) continue;
    own.names[file] = other.names[side.otherFile[file]];
  }
}

std::vector<EdgeChange> edgesOnlyIn(const Groups& own, const Groups& other) {
  const GroupGraph groups(own);
  const GroupGraph others(other);
  const Digraph digraph = groups.toDigraph();
  const std::vector<std::uint32_t> components = digraph.components();
  PathSearch search(digraph);
  std::vector<EdgeChange> changes;
  for (const auto& [ends, edge] : groups.edges) {
    const auto [from, to] = ends;
    if (others.hasEdge(groups.names[from], groups.names[to])) continue;
    EdgeChange& change = changes.emplace_back(
        EdgeChange{std::string(groups.names[from]), std::string(groups.names[to]), edge.includes,
                   describeInclude(own.graph, edge.first)});
    if (components[from] != components[to]) continue;
    search.run(to, [&](const Arc& arc) { return components[arc.to] == components[arc.from]; });
    change.cycle = {change.from};
    for (const std::uint32_t node : search.pathTo(from))
      change.cycle.emplace_back(groups.names[node]);
  }
  std::ranges::sort(changes, {},
                    [](const EdgeChange& change) { return std::tie(change.from, change.to); });
  return changes;
}

std::vector<IncludeChange> includesOnlyIn(const Side& side, const std::vector<bool>& excluded) {
  std::vector<IncludeChange> changes;
  for (IncludeId id = 0; id < side.graph.includes().size(); ++id) {
    const FileId from = side.graph.include(id).from;
    if (side.isAdded(id) && side.graph.file(from).isProject() && !excluded[from]) {
      changes.push_back(describeInclude(side.graph, id));
    }
  }
  return changes;
}

}  // namespace layerlint::diff
