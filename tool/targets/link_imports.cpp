#include "targets/link_imports.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "graph/chains/translation_unit_view.h"
#include "support/sorted.h"
#include "targets/link_closure.h"
#include "targets/ownership.h"

namespace layerlint {
namespace {

class ImportLinker {
 public:
  ImportLinker(const Targets& targets, const Graph& graph)
      : targets_(targets), graph_(graph), view_(graph), closure_(targets) {
    for (FileId id = 0; id < graph.files().size(); ++id) {
      if (graph.file(id).isMissingModule()) continue;
      for (const ModuleUnit& unit : graph.file(id).modules) {
        if (unit.isImportable) providers_[unit.name].push_back(id);
      }
    }
  }

  /// Adds an edge for each file that the import leads to.
  void link(const Include& import, std::vector<Include>& linked) {
    const auto add = [&](FileId to) -> Include& {
      Include& edge = linked.emplace_back(import);
      edge.to = to;
      return edge;
    };
    const std::vector<FileId>& providers = providers_[graph_.file(import.to).modules.front().name];
    if (providers.size() < 2) return void(add(providers.empty() ? import.to : providers.front()));
    if (!import.seenByCompiler()) {
      for (const FileId to : choose(import, import.from, providers)) add(to);
      return;
    }
    std::map<FileId, std::vector<CommandId>> takers;
    view_.forEachCandidate({&import.from, 1}, [&](CommandId command) {
      if (!import.isTakenBy(command) || !view_.reads(command, import.from)) return false;
      for (const FileId to :
           choose(import, graph_.commands[command].source, builtWith(command, providers))) {
        takers[to].push_back(command);
      }
      return false;
    });
    if (takers.size() < 2) return void(add(takers.empty() ? import.to : takers.begin()->first));
    for (auto& [to, commands] : takers) {
      sortUnique(commands);
      Include& edge = add(to);
      edge.takenByDefault = false;
      edge.exceptions = std::move(commands);
    }
  }

 private:
  /// The providers that the command's configuration compiles, or all if it compiles none.
  std::vector<FileId> builtWith(CommandId command, const std::vector<FileId>& providers) {
    std::vector<FileId> built;
    std::ranges::copy_if(providers, std::back_inserter(built), [&](FileId provider) {
      const std::vector<CommandId> own = view_.commandsOfModule(provider, command);
      return !own.empty() && view_.configurationOf(own.front()) == view_.configurationOf(command);
    });
    return built.empty() ? providers : built;
  }

  /// One provider for each target of `source`, or the missing module for a target that has none or
  /// several. Sorted.
  std::vector<FileId> choose(const Include& import, FileId source,
                             const std::vector<FileId>& providers) {
    if (providers.size() == 1) return providers;
    std::vector<FileId> chosen;
    for (const TargetId user : ownersOf(source)) {
      const auto ownedBy = [&](const auto& accepts) {
        std::vector<FileId> owned;
        std::ranges::copy_if(providers, std::back_inserter(owned), [&](FileId provider) {
          return std::ranges::any_of(ownersOf(provider), accepts);
        });
        return owned;
      };
      std::vector<FileId> fitting = ownedBy([&](TargetId owner) { return owner == user; });
      if (fitting.empty()) {
        fitting = ownedBy([&](TargetId owner) { return closure_.mayUse(user, owner); });
      }
      chosen.push_back(fitting.size() == 1 ? fitting.front() : import.to);
    }
    if (chosen.empty()) chosen.push_back(import.to);
    sortUnique(chosen);
    return chosen;
  }

  std::vector<TargetId> ownersOf(FileId file) {
    if (targets_.all().empty()) return {};
    if (!ownership_) ownership_.emplace(targets_, graph_);
    return ownership_->of(file).owners;
  }

  const Targets& targets_;
  const Graph& graph_;
  TranslationUnitView view_;
  LinkClosure closure_;
  std::optional<Ownership> ownership_;
  std::unordered_map<std::string_view, std::vector<FileId>> providers_;  ///< By name.
};

/// Leaves out the missing modules that none of the new includes leads to.
void replaceIncludes(std::vector<Include> includes, Graph& graph) {
  std::vector<bool> isTarget(graph.files().size());
  for (const Include& include : includes) isTarget[include.to] = true;
  std::vector<File> files;
  std::vector<FileId> newId(graph.files().size(), kNone);
  for (FileId id = 0; id < newId.size(); ++id) {
    if (graph.file(id).isMissingModule() && !isTarget[id]) continue;
    newId[id] = static_cast<FileId>(files.size());
    File& file = files.emplace_back(std::move(graph.file(id)));
    file.includes.clear();
    file.includedBy.clear();
  }
  graph.clearFiles();
  for (File& file : files) graph.addFile(std::move(file));
  for (Include& include : includes) {
    include.from = newId[include.from];
    include.to = newId[include.to];
    graph.addInclude(std::move(include));
  }
  for (Command& command : graph.commands) {
    command.source = newId[command.source];
    for (FileId& forced : command.forcedIncludes) forced = newId[forced];
  }
}

}  // namespace

void linkImports(const Targets& targets, Graph& graph) {
  if (std::ranges::none_of(graph.files(), &File::isMissingModule)) return;
  std::vector<Include> includes;
  includes.reserve(graph.includes().size());
  ImportLinker linker(targets, graph);
  for (const Include& include : graph.includes()) {
    if (include.importsModule()) {
      linker.link(include, includes);
    } else {
      includes.push_back(include);
    }
  }
  replaceIncludes(std::move(includes), graph);
}

}  // namespace layerlint
