#include "scan/incremental/command_interpolator.h"

#include <algorithm>
#include <iterator>

#include "graph/graph.h"
#include "support/paths.h"

namespace layerlint::scan {
namespace {

const IncludeSet& includeSetOfSource(const TranslationUnit& unit, const IncludeSets& includeSets) {
  for (const std::uint32_t id : unit.deviations) {
    if (includeSets.all[id].file == unit.source) return includeSets.all[id];
  }
  return includeSets.all[includeSets.usual[unit.source]];
}

}  // namespace

CommandInterpolator::CommandInterpolator(const BuildModel& model, const Results& results,
                                         const ProjectTree& tree)
    : model_(model), cCommands_(tree.root), cxxCommands_(tree.root) {
  const auto& files = results.disk.files;
  ConfigurationSet compilingProject = 0;
  std::vector<std::uint32_t> withEmptySource;
  for (std::uint32_t command = 0; command < results.commands.size(); ++command) {
    const TranslationUnit& unit = results.commands[command];
    if (unit.source == kNone) continue;
    const auto addIfInProject = [&](const std::string& path) {
      if (!tree.owns(path)) return false;
      add(parentPath(path), command);
      compilingProject |= ConfigurationSet{1} << unit.configuration;
      return true;
    };
    const FileRecord& source = *files[unit.source];
    if (addIfInProject(source.path)) continue;
    if (source.text != nullptr && source.text->size == 0) withEmptySource.push_back(command);
    // A unity source stands for the sources that it includes.
    for (const Edge& edge : includeSetOfSource(unit, results.includeSets).edges) {
      if (isSourcePath(files[edge.target]->path)) addIfInProject(files[edge.target]->path);
    }
  }
  // A build that compiles nothing of the project, as for a header-only library, compiles an empty
  // source only to have a command. The flags of that command serve the whole project.
  for (const std::uint32_t command : withEmptySource) {
    const std::uint32_t configuration = results.commands[command].configuration;
    if ((compilingProject >> configuration & 1) == 0) add(tree.root, command);
  }
}

void CommandInterpolator::add(std::string_view folder, std::uint32_t command) {
  const std::uint32_t flags = model_.build.commands[command].flags;
  const Language language = model_.build.flagSets[flags].compiler.language;
  if (language == Language::Assembler) return;
  const bool isC = language == Language::C || language == Language::ObjectiveC;
  (isC ? cCommands_ : cxxCommands_).add(folder, command);
}

std::uint32_t CommandInterpolator::flagsFor(std::string_view path) const {
  const std::string_view extension = extensionOf(path);
  const bool mayBeC = extension == ".c" || extension == ".h" || extension == ".m";
  const bool mayBeCxx = extension != ".c" || cCommands_.empty();
  const NearestCommands::Folder* nearest = mayBeCxx ? cxxCommands_.find(path) : nullptr;
  const NearestCommands::Folder* nearestC = mayBeC ? cCommands_.find(path) : nullptr;
  if (nearestC != nullptr && (nearest == nullptr || nearestC->path.size() > nearest->path.size())) {
    nearest = nearestC;
  }
  return nearest != nullptr ? model_.build.commands[nearest->shallowest].flags
                            : static_cast<std::uint32_t>(model_.build.flagSets.size() - 1);
}

std::vector<std::string> lastResortFolders(const Settings& settings, const BuildModel& model) {
  std::vector<std::string> folders = settings.borrowedFolders;
  std::ranges::move(model.includeFolders(), std::back_inserter(folders));
  folders.push_back(joinPath(settings.root, "include"));
  return folders;
}

}  // namespace layerlint::scan
