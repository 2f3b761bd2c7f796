#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "check/chain_findings.h"
#include "check/check_functions.h"
#include "check/hygiene/include_case.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The files that provide a missing module. There are none, or several and nothing to choose by.
std::vector<FileId> providersOf(const File& module, const Graph& graph) {
  const ModuleUnit wanted = {module.modules.front().name, true};
  std::vector<FileId> providers;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    if (std::ranges::count(graph.file(id).modules, wanted) != 0) providers.push_back(id);
  }
  return providers;
}

std::string messageForModule(const Graph& graph, const File& module,
                             const std::vector<FileId>& providers, std::string_view how) {
  const std::string& name = module.modules.front().name;
  if (providers.empty()) {
    return concat("no file provides the module '", name, "'", how,
                  ", so what it depends on was not checked; correct the name, or add the module's "
                  "interface to the build");
  }
  return concat(listOf(namesOf(graph, providers)), " each provide the module '", name, "'", how,
                ", and no target or link decides between them, so what it depends on was not "
                "checked; link only one, let layerlint_add_target describe the targets, or rename "
                "a module");
}

std::string messageFor(const File& header, std::string_view how) {
  return concat("a compile command does not find '", header.spellings.front(), "'", how,
                ", so what it includes was not checked; generate or install it, or add its folder "
                "to the include path");
}

/// The unresolved includes that are left to include-case, which names the cause. None if that check
/// would report them with a lower severity, or only in some files.
std::vector<CaseFault> leftToIncludeCase(const CheckContext& context) {
  const Rules& rules = context.rules;
  if (!reportsAllCaseFaults(rules, rules.severityOf("unresolved-include"))) return {};
  return findCaseFaults(context);
}

/// The include itself, or the nearest that leads to it if it is in an outside or excluded file.
IncludeId lastOwnLineBefore(IncludeId include, const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<IncludeId> lines = {include};
  std::unordered_set<FileId> visited;
  std::size_t next = 0;
  while (next < lines.size()) {
    const IncludeId line = lines[next++];
    const FileId file = graph.include(line).from;
    if (graph.file(file).isProject() && !context.excluded[file]) return line;
    if (!visited.insert(file).second) continue;
    std::ranges::copy_if(graph.file(file).includedBy, std::back_inserter(lines),
                         [&](IncludeId id) { return graph.include(id).seenByCompiler(); });
  }
  return kNone;
}

/// The command's forced includes, and what a generated forced include includes: CMake precompiles
/// headers that way.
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

void addForcedIncludes(const CheckContext& context, std::vector<Finding>& findings) {
  const Graph& graph = context.graph;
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
      if (header.kind != FileKind::Missing || context.excluded[command.source] ||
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

std::vector<Finding> findUnresolvedIncludes(const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<IncludeId> unresolved;
  std::unordered_map<const File*, std::vector<FileId>> providers;
  for (const File& header : graph.files()) {
    if (header.kind != FileKind::Missing) continue;
    bool isAmbiguous = false;
    if (header.isMissingModule()) {
      if (isStandardModule(header.modules.front().name)) continue;
      isAmbiguous = !(providers[&header] = providersOf(header, graph)).empty();
    }
    // Borrowed flags excuse a file that is not found, but not a choice between two.
    std::ranges::copy_if(header.includedBy, std::back_inserter(unresolved), [&](IncludeId id) {
      return isAmbiguous ? isActive(graph.include(id)) : graph.include(id).seenByCompiler();
    });
  }
  std::vector<CaseFault> caseFaults;
  if (!unresolved.empty()) caseFaults = leftToIncludeCase(context);

  std::vector<Finding> findings;
  std::set<std::pair<IncludeId, FileId>> reported;
  for (const IncludeId id : unresolved) {
    if (std::ranges::binary_search(caseFaults, id, {}, &CaseFault::include)) continue;
    const IncludeId ownLine = lastOwnLineBefore(id, context);
    if (ownLine == kNone || !reported.emplace(ownLine, graph.include(id).to).second) continue;
    const Include& include = graph.include(ownLine);
    const File& header = graph.file(graph.include(id).to);
    const std::string how =
        ownLine == id ? "" : concat(", which this ", include.noun(), " leads to");
    Finding& finding = findings.emplace_back(
        Finding{.location = graph.locationOf(include),
                .message = header.isMissingModule()
                               ? messageForModule(graph, header, providers[&header], how)
                               : messageFor(header, how),
                .identity = {.subject = graph.file(include.from).name, .object = header.name}});
    if (ownLine != id) {
      finding.notes.push_back(
          {Note::Kind::Detail, graph.locationOf(graph.include(id)),
           graph.include(id).isImport() ? "it is imported here" : "it is included here"});
    }
  }
  addForcedIncludes(context, findings);
  return findings;
}

}  // namespace layerlint
