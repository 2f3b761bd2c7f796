#include "scan/project_tree.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

using NameSet = std::set<std::string, std::less<>>;

bool isInGitCheckout(std::string_view folder) {
  for (; stampOf(joinPath(folder, ".git")).type == FileType::Absent; folder = parentPath(folder)) {
    if (folder == "/") return false;
  }
  return true;
}

/// From the root; a folder's name ends in a slash. Only git knows, because a file that matches an
/// ignore pattern still counts if it is tracked.
NameSet ignoredByGit(ProjectTree& tree) {
  if (!isInGitCheckout(tree.root)) return {};
  const ProcessResult git = runProcess(
      {.arguments = {"git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--others", "--ignored",
                     "--exclude-standard", "--directory"},
       .folder = tree.root,
       // A hook's variables would mean another place, seen from here.
       .environment = {"GIT_OPTIONAL_LOCKS=0", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"},
       .timeoutSeconds = 120});
  if (!git.failure.empty()) {
    // It also fails for a root deep inside an ignored folder, where it has nothing to tell.
    if (git.errors.find("not superset of pathspec") == std::string::npos) {
      tree.notices.push_back(concat("git ", git.failure, ", so git-ignored files are checked too"));
    }
    return {};
  }
  NameSet names;
  for (const std::string_view name : split(git.output, '\0')) names.emplace(name);
  return names.contains("./") ? NameSet() : names;
}

bool hasCodeExtension(std::string_view name) {
  return isSourcePath(name) || isHeaderPath(name);
}

bool isBuildFolder(const std::vector<FolderEntry>& entries) {
  return std::ranges::binary_search(entries, "CMakeCache.txt", {}, &FolderEntry::name);
}

}  // namespace

bool ProjectTree::owns(std::string_view path) const {
  if (!isWithin(path, root)) return false;
  for (auto folder = parentPath(path); folder.size() > root.size(); folder = parentPath(folder)) {
    if (buildFolders.contains(folder)) return false;
  }
  // What CMake writes into the root itself in an in-source build.
  return path.find("/CMakeFiles/", root.size()) == std::string_view::npos;
}

ProjectTree walkProject(const std::string& root, const std::vector<std::string>& buildFolders,
                        const Overlays& overlays) {
  ProjectTree tree{.root = root, .moment = fileClockNow()};
  for (const std::string& folder : buildFolders) {
    if (folder != root && isWithin(folder, root)) tree.buildFolders.insert(folder);
  }
  const NameSet ignored = ignoredByGit(tree);

  for (std::vector<std::string> waiting = {""}; !waiting.empty();) {
    const std::string folder = std::move(waiting.back());
    waiting.pop_back();
    const std::string path = joinPath(root, folder);
    if (tree.buildFolders.contains(path)) continue;
    if (fileName(folder).starts_with('.') || ignored.contains(folder + '/')) {
      if (isRegularFile(path + "/CMakeCache.txt")) tree.buildFolders.insert(path);
      continue;
    }
    const auto entries = listFolder(path);
    if (!entries) {
      tree.notices.push_back(concat("cannot list the folder '", pathFrom(root, path),
                                    "': ", std::strerror(errno), "; its files were not checked"));
    } else if (!folder.empty() && isBuildFolder(*entries)) {
      tree.buildFolders.insert(path);
    } else {
      // A symlink adds nothing: its target is found under its own name, or is not the project's.
      for (const FolderEntry& entry : *entries) {
        if (entry.type == FileType::Folder && entry.name != "CMakeFiles") {
          waiting.push_back(joinPath(folder, entry.name));
        } else if (entry.type == FileType::Regular && !entry.name.starts_with('.') &&
                   hasCodeExtension(entry.name)) {
          std::string name = joinPath(folder, entry.name);
          if (ignored.contains(name)) continue;
          tree.files.push_back({std::move(name), stampOf(joinPath(path, entry.name))});
        }
      }
    }
  }

  for (const auto& [path, contents] : overlays) {
    if (tree.owns(path) && hasCodeExtension(path) && stampOf(path).type == FileType::Absent) {
      tree.files.push_back({std::string(pathFrom(root, path))});
    }
  }
  std::ranges::sort(tree.files, {}, &Survey::Entry::name);
  return tree;
}

}  // namespace layerlint::scan
