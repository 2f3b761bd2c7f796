#include "symbols/index_units.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// Also sets the refusal of a unit that lacks a header or has an import.
void findReads(const Graph& graph, IndexUnit& unit, std::vector<bool>& isRead) {
  const auto reach = [&](FileId file) {
    if (!isRead[file]) unit.reads.push_back(file);
    isRead[file] = true;
  };
  reach(unit.file);
  if (unit.command != kNone) {
    for (const FileId forced : graph.commands[unit.command].forcedIncludes) reach(forced);
    if (graph.commands[unit.command].usesModules()) unit.refusal = "it uses C++20 modules";
  }
  for (std::size_t next = 0; next < unit.reads.size(); ++next) {
    const File& file = graph.file(unit.reads[next]);
    if (file.kind == FileKind::Missing && unit.command == kNone) {
      unit.refusal = concat(file.name, " is not found");
    }
    for (const IncludeId id : file.includes) {
      if (unit.takes(graph.include(id))) reach(graph.include(id).to);
    }
  }
  for (const FileId file : unit.reads) isRead[file] = false;
  std::ranges::sort(unit.reads);
}

void assignScopes(const Graph& graph, const IndexRequest& request, const FlagChooser& chooser,
                  std::vector<IndexUnit>& units) {
  std::set<std::tuple<FileId, std::uint32_t, const Toolchain*, std::vector<IncludeId>>> assigned;
  for (IndexUnit& unit : units) {
    if (unit.command == kNone) {
      unit.scope = {unit.file};
      continue;
    }
    for (const FileId file : unit.reads) {
      if (!request.indexed[file] || request.fragments[file]) continue;
      std::vector<IncludeId> variable;
      for (const IncludeId id : graph.file(file).includes) {
        const Include& include = graph.include(id);
        if (!include.isTakenByEveryReader() && unit.takes(include)) variable.push_back(id);
      }
      const bool isNew = assigned
                             .emplace(file, graph.commands[unit.command].configuration,
                                      &chooser.toolchainOf(unit.flags), std::move(variable))
                             .second;
      if (isNew || file == unit.file) unit.scope.push_back(file);
    }
  }
}

}  // namespace

std::vector<IndexUnit> indexUnitsFor(const Graph& graph, const IndexRequest& request,
                                     FlagChooser& chooser) {
  std::vector<IndexUnit> units;
  std::vector<bool> isRead(graph.files().size());
  std::vector<bool> isCovered(graph.files().size());
  const auto add = [&](IndexUnit unit) {
    findReads(graph, unit, isRead);
    const auto anyOf = [&](const std::vector<bool>& marks) {
      return std::ranges::any_of(unit.reads, [&](FileId file) { return marks[file]; });
    };
    if (!anyOf(request.indexed)) return;
    if (unit.command != kNone) {
      for (const FileId file : unit.reads) isCovered[file] = true;
    }
    if (request.selected.empty() || anyOf(request.selected)) units.push_back(std::move(unit));
  };
  for (CommandId id = 0; id < graph.commands.size(); ++id) {
    const FileId source = graph.commands[id].source;
    const FlagChooser::Choice flags = chooser.choiceOf(id);
    // A unity build's source lies outside the project.
    if ((request.indexed[source] || !graph.file(source).isProject()) &&
        chooser.toolchainOf(flags).setting.language != Language::Assembler) {
      add({source, id, flags});
    }
  }
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    if (request.indexed[id] && !isCovered[id] && !request.fragments[id] && file.text != nullptr &&
        !file.compiled && (request.borrowsForSources || !isSourcePath(file.path))) {
      add({id, kNone, chooser.choose(id)});
    }
  }
  const auto orderOf = [&](const IndexUnit& unit) {
    return std::tuple(std::string_view(graph.file(unit.file).name), unit.flags.key,
                      std::string_view(graph.file(unit.file).path));
  };
  std::ranges::sort(units, {}, orderOf);
  units.erase(std::ranges::unique(units, {}, orderOf).begin(), units.end());
  assignScopes(graph, request, chooser, units);
  return units;
}

}  // namespace layerlint
