#include "explore/diagram.h"

#include <algorithm>
#include <tuple>

#include "support/text.h"

namespace layerlint::explore {

std::string Diagram::Edge::label() const {
  return violations == 0 || violations == includes
             ? concat(includes)
             : concat(includes, " (", violations, " at fault)");
}

Diagram diagramOf(const Graph& graph, const Scene& scene, const Grouping& grouping,
                  std::span<const Fault> faults) {
  Diagram diagram;
  for (const std::string& name : grouping.names) diagram.nodes.push_back({name});
  for (FileId file = 0; file < graph.files().size(); ++file) {
    if (grouping.groupOf[file] == kNone) continue;
    Diagram::Node& node = diagram.nodes[grouping.groupOf[file]];
    ++node.files;
    node.focused |= scene.focus[file];
  }

  std::vector<std::tuple<std::uint32_t, std::uint32_t, IncludeId>> arrows;
  for (const IncludeId id : scene.includes) {
    const std::uint32_t from = grouping.groupOf[graph.include(id).from];
    const std::uint32_t to = grouping.groupOf[graph.include(id).to];
    if (from == kNone || to == kNone || (from == to && faults[id] != Fault::Found)) continue;
    arrows.emplace_back(from, to, id);
  }
  std::ranges::sort(arrows);
  for (const auto& [from, to, id] : arrows) {
    if (diagram.edges.empty() || diagram.edges.back().from != from ||
        diagram.edges.back().to != to) {
      diagram.edges.push_back({from, to});
    }
    Diagram::Edge& edge = diagram.edges.back();
    ++edge.includes;
    if (faults[id] >= Fault::OnChain) ++edge.violations;
    edge.inactive &= graph.include(id).status == EdgeStatus::Inactive;
  }
  return diagram;
}

}  // namespace layerlint::explore
