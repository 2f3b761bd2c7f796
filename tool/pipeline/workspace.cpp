#include "pipeline/workspace.h"

#include <algorithm>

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
    "make'), or name the build folder with -p";

std::string existingFolder(const std::string& path, std::string_view what) {
  const auto real = realPath(path);
  if (!real || !isFolder(*real)) {
    throw Error(concat(what, " '", path, "' is not a folder; check the path"));
  }
  return *real;
}

/// The folder is made real but the name is kept, so that a symlink to shared rules marks the
/// project in which it lies.
std::string findRulesFile(const Options& options, const std::string& start, RulesFile need) {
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
    return joinPath(*folder, kRulesName);
  if (need == RulesFile::Optional) return {};
  throw Error(concat("no ", kRulesName, " in '", start,
                     "' or above it; write one with 'layerlint init', or name one with --rules"));
}

void addBuild(const std::string& given, bool needsDatabase, Workspace& workspace) {
  const std::string path = resolvedPath(given);
  const std::string database = resolvedPath(isFolder(path) ? joinPath(path, kDatabaseName) : path);
  const bool exists = stampOf(database).type != FileType::Absent;
  if (!exists && (needsDatabase || !isFolder(path))) {
    throw Error(concat("no ", kDatabaseName, " at '", given, "'; ", kHowToConfigure));
  }
  if (std::ranges::count(workspace.databases, database) != 0) return;
  // Where the database really lies: the one in the root is often a symlink into the build.
  workspace.buildFolders.emplace_back(parentPath(database));
  if (exists) {
    workspace.databases.push_back(database);
    workspace.configurationNames.push_back(given);
  }
}

void addDefaultBuild(bool needsDatabase, Workspace& workspace) {
  for (const std::string& folder : {workspace.root, joinPath(workspace.root, "build")}) {
    if (stampOf(joinPath(folder, kDatabaseName)).type != FileType::Absent) {
      return addBuild(folder, needsDatabase, workspace);
    }
  }
  if (needsDatabase) {
    throw Error(concat("no ", kDatabaseName, " in '", workspace.root, "' or its build/; ",
                       kHowToConfigure, "; if there is nothing to compile, pass --header-only"));
  }
}

std::string findCacheFolder(const Options& options, const Workspace& workspace) {
  if (options.noCache) return {};
  if (!options.cacheFolder.empty()) return resolvedPath(options.cacheFolder);
  if (workspace.buildFolders.empty()) return {};
  // A database in the root has no build folder. clangd keeps its index in the same place.
  const std::string& build = workspace.buildFolders.front();
  return joinPath(build, build == workspace.root ? ".cache/layerlint" : "layerlint-cache");
}

}  // namespace

Workspace findWorkspace(const Options& options, RulesFile need) {
  const std::string start =
      existingFolder(options.startFolder.empty() ? "." : options.startFolder, "the workspace");
  Workspace workspace;
  if (!options.root.empty()) workspace.root = existingFolder(options.root, "the root");
  const std::string rules = findRulesFile(options, start, need);
  if (!rules.empty()) workspace.rulesFile = resolvedPath(rules);
  if (workspace.root.empty()) workspace.root = rules.empty() ? start : parentPath(rules);

  const bool needsDatabase = !options.noScan && !options.headerOnly;
  for (const std::string& build : options.builds) addBuild(build, needsDatabase, workspace);
  if (options.builds.empty() && !options.noScan) addDefaultBuild(needsDatabase, workspace);
  workspace.cacheFolder = findCacheFolder(options, workspace);
  return workspace;
}

}  // namespace layerlint
