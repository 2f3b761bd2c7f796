#include "check/edge_findings.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "check/run_checks.h"
#include "graph/chains/translation_unit_view.h"

namespace layerlint {

std::vector<Finding> edgeFindingsOf(const Graph& graph, Rules rules, const Targets& targets) {
  for (const BuiltinCheck& check : builtinChecks()) {
    if (!check.marksEdges) rules.checks[std::string(check.name)].severity = Severity::Off;
  }
  for (Rule& rule : rules.rules) rule.symbols = false;
  const bool scanned = !graph.configurations.empty() || graph.doxygen == nullptr;
  return runChecks(graph, rules, targets, scanned, Mistakes::Overlook).findings;
}

std::vector<IncludeId> includesAt(const Graph& graph, const Location& location) {
  const FileId file = graph.findPath(location.path);
  if (file == kNone) return {};
  std::vector<IncludeId> edges = graph.file(file).includes;
  std::erase_if(edges, [&](IncludeId id) {
    const IncludeLine* line = graph.lineOf(graph.include(id));
    return line == nullptr || line->position != location.position || !isHop(graph.include(id));
  });
  return edges;
}

IncludeId firstHopOf(const Graph& graph, const Finding& finding) {
  if (finding.scc != nullptr || finding.identity.object.empty()) return kNone;
  for (const IncludeId id : includesAt(graph, finding.location)) {
    if (graph.file(graph.include(id).to).name == finding.identity.object) return id;
  }
  return kNone;
}

bool isEndOf(const Graph& graph, const Finding& finding, FileId file) {
  const Identity& identity = finding.identity;
  if (identity.members.empty()) return graph.file(file).name == identity.object;
  return std::ranges::binary_search(identity.members, graph.file(file).name);
}

std::vector<IncludeId> hopsToEnds(const Graph& graph, IncludeId firstHop, const Finding& finding) {
  std::vector<IncludeId> hops = {firstHop};
  std::unordered_map<FileId, std::vector<FileId>> includersOf;
  std::vector<FileId> leading;
  for (std::size_t next = 0; next < hops.size(); ++next) {
    const Include& hop = graph.include(hops[next]);
    const auto [entry, isNew] = includersOf.try_emplace(hop.to);
    entry->second.push_back(hop.from);
    if (!isNew || hop.to == graph.include(firstHop).from) continue;
    if (isEndOf(graph, finding, hop.to)) {
      leading.push_back(hop.to);
      continue;
    }
    for (const IncludeId id : graph.file(hop.to).includes) {
      if (isHop(graph.include(id))) hops.push_back(id);
    }
  }
  std::unordered_set<FileId> leadsToEnd(leading.begin(), leading.end());
  for (std::size_t next = 0; next < leading.size(); ++next) {
    for (const FileId includer : includersOf[leading[next]]) {
      if (includer == graph.include(firstHop).from) continue;
      if (leadsToEnd.insert(includer).second) leading.push_back(includer);
    }
  }
  std::erase_if(hops, [&](IncludeId id) { return !leadsToEnd.contains(graph.include(id).to); });
  return hops;
}

}  // namespace layerlint
