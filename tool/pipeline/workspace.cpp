#include "pipeline/workspace.h"

#include <algorithm>

#include "config/parts.h"
#include "config/rules.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kRulesName = "layerlint.yaml";
constexpr std::string_view kDatabaseName = "compile_commands.json";
constexpr std::string_view kHowToConfigure =
    "configure with 'cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON' (without CMake: 'bear -- "
    "make'), or name the build folder with -p; to check without a build, pass --no-build, with -I "
    "for each include folder";

std::string existingFolder(const std::string& path, std::string_view what) {
  const auto real = realPath(path);
  if (!real || !isFolder(*real)) {
    throw Error(concat(what, " '", path, "' is not a folder; check the path"));
  }
  return *real;
}

/// A part may be called layerlint.yaml too, and is then not the project's rules file.
std::string topFileFor(std::string rules) {
  for (std::string_view folder = parentPath(rules); !isRootPath(folder);) {
    const auto above = findEnclosingFolder(parentPath(folder), kRulesName);
    if (!above) break;
    folder = *above;
    try {
      std::string outer = joinPath(folder, kRulesName);
      if (namesPart(loadSettings(outer).parts, pathFrom(folder, rules))) return outer;
    } catch (const Error&) {
      continue;  // Another project's mistakes are not this one's.
    }
  }
  return rules;
}

/// The folder is made real but the name is kept, so that a symlink to shared rules marks the
/// project in which it lies.
std::string findRulesFile(const Options& options, const std::string& start, RulesFile need) {
  if (need == RulesFile::Ignored) return {};
  if (!options.rules.empty()) {
    const std::string path = absolutePath(options.rules);
    if (stampOf(path).type == FileType::Absent) {
      throw Error(concat("the rules file '", options.rules, "' does not exist; check --rules"));
    }
    return joinPath(resolvedPath(parentPath(path)), fileName(path));
  }
  // Rules that lie in the root are nearer to it than any that lie above the current folder.
  if (!options.root.empty()) {
    std::string path = joinPath(resolvedPath(options.root), kRulesName);
    if (stampOf(path).type != FileType::Absent) return path;
    if (need == RulesFile::Optional && !isWithin(resolvedPath(options.root), start)) return {};
  }
  if (const auto folder = findEnclosingFolder(start, kRulesName))
    return topFileFor(joinPath(*folder, kRulesName));
  if (need == RulesFile::Optional) return {};
  throw Error(concat("no ", kRulesName, " in '", start,
                     "' or above it; write one with 'layerlint init', or name one with --rules"));
}

/// `place` is where the rules file names the build, if it does.
void addBuild(const std::string& given, bool needsDatabase, Workspace& workspace,
              const Location& place = {}) {
  const std::string path =
      resolvedPath(place.path.empty() ? given : joinPath(workspace.root, given));
  const std::string database = resolvedPath(isFolder(path) ? joinPath(path, kDatabaseName) : path);
  const bool exists = stampOf(database).type != FileType::Absent;
  if (!exists && (needsDatabase || !isFolder(path))) {
    throw Error(place, concat("no ", kDatabaseName, " at '", given, "'; ", kHowToConfigure));
  }
  if (std::ranges::count(workspace.databases, database) != 0) return;
  // Where the database really lies: the one in the root is often a symlink into the build.
  workspace.buildFolders.emplace_back(parentPath(database));
  if (exists) {
    workspace.databases.push_back(database);
    workspace.configurationNames.push_back(given);
  }
}

void addBuilds(const Options& options, Workspace& workspace) {
  const RuleSettings& settings = workspace.settings;
  const bool needsDatabase = !options.noScan && !hasNoBuild(options, settings);
  for (const std::string& build : options.builds) addBuild(build, needsDatabase, workspace);
  if (!options.builds.empty()) return;
  for (const std::string& build : settings.builds) {
    // --no-build and --no-scan have to work where nothing is configured.
    const bool isNeeded = !options.headerOnly && !options.noScan;
    if (isNeeded || (settings.noBuild && isFolder(joinPath(workspace.root, build)))) {
      addBuild(build, needsDatabase, workspace, settings.buildsLocation);
    }
  }
  if (!settings.builds.empty() || settings.noBuild || options.noScan) return;
  if (const std::string build = findDefaultBuild(workspace.root); !build.empty()) {
    addBuild(build, needsDatabase, workspace);
  } else if (needsDatabase) {
    throw Error(concat("no ", kDatabaseName, " in '", workspace.root, "' or its build/; ",
                       kHowToConfigure));
  }
}

std::string findCacheFolder(const Options& options, const Workspace& workspace) {
  if (options.noCache) return {};
  if (!options.cacheFolder.empty()) return resolvedPath(options.cacheFolder);
  // A flag alone must leave no trace in the project.
  if (workspace.buildFolders.empty() && !workspace.settings.noBuild) return {};
  // With no build folder, the cache goes where clangd keeps its index.
  const std::string& build =
      workspace.buildFolders.empty() ? workspace.root : workspace.buildFolders.front();
  return joinPath(build, build == workspace.root ? ".cache/layerlint" : "layerlint-cache");
}

}  // namespace

bool hasNoBuild(const Options& options, const RuleSettings& settings) {
  return options.headerOnly || (settings.noBuild && options.builds.empty());
}

std::string findDefaultBuild(const std::string& root) {
  for (const std::string& folder : {root, joinPath(root, "build")}) {
    if (stampOf(joinPath(folder, kDatabaseName)).type != FileType::Absent) return folder;
  }
  return {};
}

Workspace findProject(const Options& options, RulesFile need) {
  const std::string start =
      existingFolder(options.startFolder.empty() ? "." : options.startFolder, "the workspace");
  Workspace workspace;
  if (!options.root.empty()) workspace.root = existingFolder(options.root, "the root");
  const std::string rules = findRulesFile(options, start, need);
  if (!rules.empty()) workspace.rulesFile = resolvedPath(rules);
  if (workspace.root.empty()) workspace.root = rules.empty() ? start : parentPath(rules);
  return workspace;
}

Workspace findWorkspace(const Options& options, RulesFile need, const RuleSettings* settings) {
  Workspace workspace = findProject(options, need);
  if (settings != nullptr) {
    workspace.settings = *settings;
  } else if (!workspace.rulesFile.empty()) {
    try {
      workspace.settings = loadSettings(workspace.rulesFile).settings;
    } catch (const Error& error) {
      workspace.settingsProblems = error.problems();
      return workspace;
    }
  }
  addBuilds(options, workspace);
  workspace.cacheFolder = findCacheFolder(options, workspace);
  return workspace;
}

}  // namespace layerlint
