#include "diff/diff.h"

#include <algorithm>
#include <set>

namespace layerlint::diff {

IncludeChange describeInclude(const Graph& graph, IncludeId id) {
  const Include& include = graph.include(id);
  return {.from = graph.file(include.from).name,
          .to = graph.file(include.to).name,
          .location = graph.locationOf(include),
          .kind = include.kind,
          .verb = std::string(include.verb()),
          .inactive = include.status == EdgeStatus::Inactive};
}

std::optional<double> ByteChanges::growth() const {
  if (before == 0) return std::nullopt;
  return (static_cast<double>(after) - static_cast<double>(before)) * 100 /
         static_cast<double>(before);
}

bool ByteChanges::exceeds(double percent) const {
  return before == 0 ? after != 0 : *growth() > percent;
}

std::string_view SettingChange::kindName() const {
  if (kind == Kind::Rules) return "rules";
  return kind == Kind::Baseline ? "baseline" : "build";
}

std::vector<std::vector<std::string>> cyclesOf(const std::vector<EdgeChange>& edges) {
  std::vector<std::vector<std::string>> cycles;
  std::set<std::vector<std::string>> seen;
  for (const EdgeChange& edge : edges) {
    if (edge.cycle.empty()) continue;
    std::vector<std::string> rotated = edge.cycle;
    std::ranges::rotate(rotated, std::ranges::min_element(rotated));
    if (seen.insert(std::move(rotated)).second) cycles.push_back(edge.cycle);
  }
  return cycles;
}

}  // namespace layerlint::diff
