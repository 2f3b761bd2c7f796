#include "check/chain_findings.h"

#include <algorithm>

#include "support/text.h"

namespace layerlint {
namespace {

void touch(const File& file, Finding& finding) {
  if (!file.path.empty() && (finding.touched.empty() || finding.touched.back() != file.path)) {
    finding.touched.push_back(file.path);
  }
}

void noteInference(const Graph& graph, std::span<const IncludeId> hops, Finding& finding) {
  const auto inferred = std::ranges::find(hops, EdgeStatus::Inferred,
                                          [&](IncludeId id) { return graph.include(id).status; });
  // Under --no-scan every include comes from Doxygen, so the note would be on every finding.
  if (inferred == hops.end() || (graph.configurations.empty() && graph.doxygen)) return;
  const Include& hop = graph.include(*inferred);
  std::vector<std::string> sources;
  if (hop.seenByDoxygen) sources.emplace_back("Doxygen");
  if (hop.seenWithBorrowedFlags) sources.emplace_back("a scan with borrowed flags");
  finding.notes.push_back({Note::Kind::Detail, graph.locationOf(hop),
                           concat("no compile command reads this file",
                                  sources.empty() ? "" : "; seen by ", join(sources, " and "))});
}

void markInactive(const Graph& graph, IncludeId id, Finding& finding) {
  if (id == kNone) return;
  const Include& hop = graph.include(id);
  std::string condition = graph.conditionOf(hop);
  if (hop.seenByCompiler()) {
    condition += condition.empty() ? "only other commands take one of its includes"
                                   : ", which only other commands take";
  } else if (condition.empty()) {
    condition = "no command takes one of its includes";
  }
  finding.inactive = true;
  finding.message += concat(" (inactive: ", condition, ')');
}

}  // namespace

std::string listOf(std::vector<std::string> names) {
  if (names.size() < 2) return join(names, "");
  std::string last = names.back();
  if (names.size() > kMostNamesListed + 1) last = concat(names.size() - kMostNamesListed, " more");
  names.resize(std::min(names.size() - 1, kMostNamesListed));
  return concat(join(names, ", "), " and ", last);
}

std::vector<std::string> namesOf(const Graph& graph, std::span<const FileId> files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const FileId file : files) names.push_back(graph.file(file).name);
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

void addHops(const Graph& graph, std::span<const IncludeId> hops, Finding& finding) {
  finding.location = graph.locationOf(graph.include(hops.front()));
  FileId previous = kNone;
  for (const IncludeId id : hops) {
    const Include& hop = graph.include(id);
    touch(graph.file(hop.from), finding);
    touch(graph.file(hop.to), finding);
    if (previous != kNone) {
      finding.notes.push_back({Note::Kind::Hop, graph.locationOf(hop),
                               concat(previous == hop.from ? "which " : "and this ", hop.verb(),
                                      ' ', graph.file(hop.to).name)});
    }
    previous = hop.to;
  }
}

Finding findingFor(const Graph& graph, const Chain& chain, std::string message) {
  const Include& first = graph.include(chain.hops.front());
  Finding finding = {.message = std::move(message),
                     .identity = {graph.file(first.from).name, graph.file(first.to).name,
                                  namesOf(graph, chain.ends)}};
  addHops(graph, chain.hops, finding);
  if (finding.identity.members.size() > 1) {
    std::vector<std::string> others = finding.identity.members;
    std::erase(others, graph.file(graph.include(chain.hops.back()).to).name);
    finding.notes.push_back(
        {Note::Kind::Detail, finding.location,
         concat("this ", first.noun(), " also leads to ", listOf(std::move(others)))});
  }
  noteEvidence(graph, chain, finding);
  return finding;
}

void noteEvidence(const Graph& graph, const Chain& chain, Finding& finding) {
  noteInference(graph, chain.hops, finding);
  noteConfigurations(graph, chain.configurations, finding);
  markInactive(graph, chain.inactiveHop, finding);
}

void noteConfigurations(const Graph& graph, ConfigurationSet configurations, Finding& finding) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < graph.configurations.size(); ++index) {
    if ((configurations >> index & 1) != 0) names.push_back(graph.configurations[index]);
  }
  if (names.empty() || names.size() == graph.configurations.size()) return;
  finding.notes.push_back(
      {Note::Kind::Detail, finding.location,
       concat("seen only in configuration", names.size() > 1 ? "s " : " ", join(names, ", "))});
}

}  // namespace layerlint
