#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_set>

#include "check/check_functions.h"
#include "check/hygiene/include_case.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::string messageFor(const File& header, std::string_view how) {
  return concat("a compile command does not find '", header.spellings.front(), "'", how,
                ", so what it includes was not checked; generate or install it, or add its folder "
                "to the include path");
}

/// Those that include-case reports, as it names the cause; unless it speaks more softly.
std::vector<CaseFault> leftToIncludeCase(const CheckContext& subject) {
  const Rules& rules = subject.rules;
  if (!reportsAllCaseFaults(rules, rules.severityOf("unresolved-include"))) return {};
  return findCaseFaults(subject);
}

/// The include itself, or the nearest that leads to it if it is in an outside or excluded file.
IncludeId lastOwnLineBefore(IncludeId include, const CheckContext& subject) {
  const Graph& graph = subject.graph;
  std::vector<IncludeId> lines = {include};
  std::unordered_set<FileId> seen;
  std::size_t next = 0;
  while (next < lines.size()) {
    const IncludeId line = lines[next++];
    const FileId file = graph.include(line).from;
    if (graph.file(file).isProject() && !subject.excluded[file]) return line;
    if (!seen.insert(file).second) continue;
    std::ranges::copy_if(graph.file(file).includedBy, std::back_inserter(lines),
                         [&](IncludeId id) { return graph.include(id).seenByCompiler(); });
  }
  return kNone;
}

/// With what a generated one includes: that is how CMake precompiles headers.
std::vector<FileId> forcedBy(CommandId command, const Graph& graph) {
  std::vector<FileId> files = graph.commands[command].forcedIncludes;
  for (const FileId forced : graph.commands[command].forcedIncludes) {
    if (graph.file(forced).isProject()) continue;
    for (const IncludeId id : graph.file(forced).includes) {
      if (graph.include(id).isTakenBy(command)) files.push_back(graph.include(id).to);
    }
  }
  return files;
}

void addForcedIncludes(const CheckContext& subject, std::vector<Finding>& findings) {
  const Graph& graph = subject.graph;
  std::unordered_set<FileId> reported;
  // The finding goes to a project's own source where one has the flags.
  std::vector<CommandId> commands(graph.commands.size());
  std::iota(commands.begin(), commands.end(), 0);
  std::ranges::stable_partition(
      commands, [&](CommandId id) { return graph.file(graph.commands[id].source).isProject(); });
  for (const CommandId index : commands) {
    const Command& command = graph.commands[index];
    const File& source = graph.file(command.source);
    for (const FileId id : forcedBy(index, graph)) {
      const File& header = graph.file(id);
      if (header.kind != FileKind::Missing || subject.excluded[command.source] ||
          !reported.insert(id).second) {
        continue;
      }
      findings.push_back({.location = {source.path, {1, 1}},
                          .message = messageFor(header, ", which its flags include"),
                          .identity = {.subject = source.name, .object = header.name}});
    }
  }
}

}  // namespace

std::vector<Finding> findUnresolvedIncludes(const CheckContext& subject) {
  const Graph& graph = subject.graph;
  std::vector<IncludeId> unresolved;
  for (const File& header : graph.files()) {
    if (header.kind != FileKind::Missing) continue;
    std::ranges::copy_if(header.includedBy, std::back_inserter(unresolved),
                         [&](IncludeId id) { return graph.include(id).seenByCompiler(); });
  }
  std::vector<CaseFault> caseFaults;
  if (!unresolved.empty()) caseFaults = leftToIncludeCase(subject);

  std::vector<Finding> findings;
  std::set<std::pair<IncludeId, FileId>> reported;
  for (const IncludeId id : unresolved) {
    if (std::ranges::binary_search(caseFaults, id, {}, &CaseFault::include)) continue;
    const IncludeId ours = lastOwnLineBefore(id, subject);
    if (ours == kNone || !reported.emplace(ours, graph.include(id).to).second) continue;
    const Include& include = graph.include(ours);
    const File& header = graph.file(graph.include(id).to);
    Finding& finding = findings.emplace_back(
        Finding{.location = graph.locationOf(include),
                .message = messageFor(header, ours == id ? "" : ", which this include leads to"),
                .identity = {.subject = graph.file(include.from).name, .object = header.name}});
    if (ours != id) {
      finding.notes.push_back(
          {Note::Kind::Detail, graph.locationOf(graph.include(id)), "it is included here"});
    }
  }
  addForcedIncludes(subject, findings);
  return findings;
}

}  // namespace layerlint
