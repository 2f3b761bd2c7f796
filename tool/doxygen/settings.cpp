#include "doxygen/settings.h"

#include <algorithm>
#include <unordered_set>

#include "doxygen/merge/causes.h"
#include "doxygen/minimize.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/portable_keys.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

bool liesInBuildFolder(std::string_view folder) {
  for (; !folder.empty() && !isRootPath(folder); folder = parentPath(folder)) {
    if (isRegularFile(joinPath(folder, "CMakeCache.txt")) ||
        isRegularFile(joinPath(folder, "compile_commands.json"))) {
      return true;
    }
  }
  return false;
}

std::unordered_set<std::string_view> testedMacros(const Graph& graph) {
  std::unordered_set<std::string_view> names = {"__cplusplus"};
  for (const File& file : graph.files()) {
    if (!file.isProject() || !file.text) continue;
    for (const Branch& branch : file.text->branches) {
      for (const std::string_view name : identifiersIn(branch.directive)) names.insert(name);
    }
  }
  return names;
}

std::vector<std::string> predefinedFor(const ProjectSnapshot& snapshot, const Graph& graph) {
  std::vector<std::string> macros;
  std::unordered_set<std::string> names;
  const auto add = [&](const std::string& definition) {
    if (names.emplace(macroName(definition)).second) macros.push_back(definition);
  };
  std::ranges::for_each(snapshot.sharedMacros, add);
  const auto tested = testedMacros(graph);
  for (const std::string& definition : snapshot.predefinedMacros) {
    if (tested.contains(macroName(definition))) add(definition);
  }
  const BuildMacros others({&snapshot.otherMacros});
  for (const Include& include : graph.includes()) {
    const IncludeLine* line = graph.lineOf(include);
    const File& includer = graph.file(include.from);
    if (!include.seenByCompiler() || line == nullptr || !includer.isProject() ||
        !graph.file(include.to).isProject()) {
      continue;
    }
    if (line->form == IncludeLine::Form::Macro)
      std::ranges::for_each(others.namedIn(line->spelling), add);
    for (auto arm = line->branch; arm != kNone; arm = includer.text->branches[arm].parent) {
      std::ranges::for_each(others.selecting(*includer.text, arm), add);
    }
  }
  return macros;
}

}  // namespace

std::string quotedItem(std::string_view text) {
  std::string item;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') item += '\\';
    item += text[at] == '\n' || text[at] == '\r' ? ' ' : text[at];
    // Doxygen expands $(NAME) once, so an unset variable between the two keeps them as they are.
    if (text.substr(at).starts_with("$(")) item += "$(LAYERLINT_NOTHING)";
  }
  if (item.ends_with('\\')) item += "$(LAYERLINT_NOTHING)";
  return item.find_first_of(" \t\",#") == std::string::npos ? item : concat('"', item, '"');
}

std::string listSetting(std::string_view key, const std::vector<std::string>& items) {
  std::string setting = concat(key, " =");
  for (const std::string& item : items) setting += concat(" \\\n    ", quotedItem(item));
  return setting + '\n';
}

std::vector<std::string> includePathFor(const ProjectSnapshot& snapshot) {
  std::vector<std::string> folders;
  for (const std::string& folder : snapshot.includeFolders) {
    if (isWithin(folder, snapshot.root) || liesInBuildFolder(folder)) folders.push_back(folder);
  }
  return folders;
}

std::string folderFrom(std::string_view root, std::string_view folder) {
  return std::string(portablePath(root, folder));
}

std::string agreeingSettings(const ProjectSnapshot& snapshot, const Graph& graph) {
  std::vector<std::string> folders = includePathFor(snapshot);
  for (std::string& folder : folders) folder = folderFrom(snapshot.root, folder);
  return concat("# Relative paths start at the project's root: run Doxygen there.\n",
                "ENABLE_PREPROCESSING = YES\nMACRO_EXPANSION = YES\nSEARCH_INCLUDES = YES\n",
                listSetting("INCLUDE_PATH", folders),
                listSetting("PREDEFINED", predefinedFor(snapshot, graph)));
}

}  // namespace layerlint::doxygen
