#include "scan/project_tree.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "support/parallel.h"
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

ProcessResult askGit(const std::string& root, unsigned seconds) {
  return runProcess(
      {.arguments = {"git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--others", "--ignored",
                     "--exclude-standard", "--directory"},
       .folder = root,
       // A hook's variables would mean another place, seen from here.
       .environment = {"GIT_OPTIONAL_LOCKS=0", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"},
       .timeoutSeconds = seconds});
}

/// Git would wait on it for ever.
bool hasFifoForGitignore(const std::string& root) {
  for (std::vector<std::string> waiting = {root}; !waiting.empty();) {
    const std::string folder = std::move(waiting.back());
    waiting.pop_back();
    for (const FolderEntry& entry : listFolder(folder).value_or(std::vector<FolderEntry>())) {
      if (entry.name == ".gitignore" && entry.type == FileType::Other) return true;
      if (entry.type == FileType::Folder) waiting.push_back(joinPath(folder, entry.name));
    }
  }
  return false;
}

/// From the root; a folder's name ends in a slash. Only git knows, because a file that matches an
/// ignore pattern still counts if it is tracked.
NameSet ignoredByGit(ProjectTree& tree) {
  if (!isInGitCheckout(tree.root)) return {};
  constexpr unsigned kUsualSeconds = 5;
  constexpr unsigned kMostSeconds = 120;
  ProcessResult git = askGit(tree.root, kUsualSeconds);
  if (git.failure.starts_with("did not finish")) {
    git = hasFifoForGitignore(tree.root)
              ? ProcessResult{.failure = "cannot read a .gitignore that is no regular file"}
              : askGit(tree.root, kMostSeconds);
  }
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

ProjectTree listFiles(const std::string& root, const std::vector<std::string>& buildFolders) {
  ProjectTree tree{.root = root, .listedAt = fileClockNow()};
  for (const std::string& folder : buildFolders) {
    if (folder != root && isWithin(folder, root)) tree.buildFolders.insert(folder);
  }
  const NameSet ignored = ignoredByGit(tree);
  const auto watch = [&](const std::string& path) {
    tree.witnesses.push_back({path, stampOf(path)});
  };

  for (std::vector<std::string> waiting = {""}; !waiting.empty();) {
    const std::string folder = std::move(waiting.back());
    waiting.pop_back();
    const std::string path = joinPath(root, folder);
    if (tree.buildFolders.contains(path)) continue;
    if (fileName(folder).starts_with('.') || ignored.contains(folder + '/')) {
      if (isRegularFile(path + "/CMakeCache.txt")) tree.buildFolders.insert(path);
      continue;
    }
    watch(path);
    const auto entries = listFolder(path);
    if (!entries) {
      tree.notices.push_back(concat("cannot list the folder '", pathFrom(root, path),
                                    "': ", std::strerror(errno), "; its files were not checked"));
    } else if (!folder.empty() && isBuildFolder(*entries)) {
      tree.buildFolders.insert(path);
    } else {
      // A symlink adds nothing: its target is found under its own name, or is not the project's.
      for (const FolderEntry& entry : *entries) {
        if (entry.name == ".gitignore") {
          watch(joinPath(path, entry.name));
        } else if (entry.type == FileType::Symlink) {
          const auto real = realPath(joinPath(path, entry.name));
          if (real && !isWithin(*real, root))
            tree.exits.emplace_back(joinPath(folder, entry.name), *real);
        } else if (entry.type == FileType::Folder && entry.name != "CMakeFiles") {
          waiting.push_back(joinPath(folder, entry.name));
        } else if (entry.type == FileType::Regular && !entry.name.starts_with('.') &&
                   hasCodeExtension(entry.name)) {
          std::string name = joinPath(folder, entry.name);
          if (!ignored.contains(name)) tree.files.push_back({std::move(name)});
        }
      }
    }
  }
  std::ranges::sort(tree.files, {}, &Survey::Entry::name);
  return tree;
}

bool stillHolds(const ProjectTree& tree) {
  // What git ignores also depends on its index and its settings, wherever they are.
  constexpr std::int64_t kLongestTrust = 5'000'000'000;
  const std::int64_t age = fileClockNow() - tree.listedAt;
  return age >= 0 && age < kLongestTrust &&
         std::ranges::all_of(
             tree.witnesses,
             [&](const Survey::Entry& witness) {
               return witness.stamp.isSettledAt(tree.listedAt) &&
                      stampOf(witness.name) == witness.stamp;
             });
}

void takeStamps(ProjectTree& tree, unsigned jobs) {
  tree.moment = fileClockNow();
  parallelForSmall(tree.files.size(), jobs, [&](std::size_t index) {
    tree.files[index].stamp = stampOf(joinPath(tree.root, tree.files[index].name));
  });
}

auto placeOf(const std::string& name, const ProjectTree& tree) {
  return std::ranges::lower_bound(tree.files, name, {}, &Survey::Entry::name);
}

void addUnsavedFiles(ProjectTree& tree, const Overlays& overlays) {
  for (const auto& [path, contents] : overlays) {
    if (tree.owns(path) && hasCodeExtension(path) && stampOf(path).type == FileType::Absent) {
      const std::string name(pathFrom(tree.root, path));
      const auto place = placeOf(name, tree);
      if (place != tree.files.end() && place->name == name) continue;
      tree.files.insert(place, {name});
      tree.unsavedFiles.push_back(name);
    }
  }
}

}  // namespace

bool ProjectTree::lists(std::string_view path) const {
  return std::ranges::binary_search(files, pathFrom(root, path), {}, &Survey::Entry::name);
}

bool ProjectTree::owns(std::string_view path) const {
  const auto holds = [&](const std::string& folder) { return isWithin(path, folder); };
  // What CMake writes into the root itself in an in-source build is in CMakeFiles.
  return holds(root) && std::ranges::none_of(buildFolders, holds) &&
         path.find("/CMakeFiles/", root.size()) == std::string_view::npos;
}

ProjectTree walkProject(const Settings& settings, const Overlays& overlays, ProjectTree earlier) {
  ProjectTree tree =
      stillHolds(earlier) ? std::move(earlier) : listFiles(settings.root, settings.buildFolders);
  for (const std::string& name : std::exchange(tree.unsavedFiles, {})) {
    tree.files.erase(placeOf(name, tree));
  }
  takeStamps(tree, settings.jobs);
  addUnsavedFiles(tree, overlays);
  return tree;
}

}  // namespace layerlint::scan
