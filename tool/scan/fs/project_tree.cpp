#include "scan/fs/project_tree.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <future>
#include <optional>
#include <unordered_map>
#include <utility>

#include "scan/fs/git_ignores.h"
#include "scan/fs/other_sources.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

bool hasCodeExtension(std::string_view name) {
  return isSourcePath(name) || isHeaderPath(name);
}

bool has(const std::vector<FolderEntry>& entries, std::string_view name) {
  return std::ranges::binary_search(entries, name, {}, &FolderEntry::name);
}

class TreeWalk {
 public:
  explicit TreeWalk(const Settings& settings)
      : tree_{.root = settings.root, .listedAt = fileClockNow()}, jobs_(settings.jobs) {
    for (const std::string& folder : settings.buildFolders) {
      if (folder != tree_.root && isWithin(folder, tree_.root)) tree_.buildFolders.insert(folder);
    }
  }

  ProjectTree run() {
    auto ignored = std::async(jobs_ > 1 ? std::launch::async : std::launch::deferred,
                              [&] { return GitIgnores(tree_.root); });
    listAheadUntil(
        [&] { return ignored.wait_for(std::chrono::seconds(0)) != std::future_status::timeout; });
    ignored_.emplace(ignored.get());
    while (!pending_.empty()) {
      const std::string folder = std::move(pending_.back());
      pending_.pop_back();
      visit(folder);
      if (pending_.empty()) enterCheckouts();
    }
    if (std::string notice = ignored_->notice(); !notice.empty()) {
      tree_.notices.push_back(std::move(notice));
    }
    std::ranges::sort(tree_.files, {}, &ProjectSnapshot::Entry::name);
    return std::move(tree_);
  }

 private:
  /// The "/." makes the listing fail for a folder that is readable but not searchable.
  static auto list(const std::string& path) { return listFolder(path + "/."); }

  /// Uses the wait for git. Breadth first, so that little goes to a large folder that git ignores.
  void listAheadUntil(const auto& isGitDone) {
    std::vector<std::string> queue = {tree_.root};
    for (std::size_t next = 0; next < queue.size() && !isGitDone(); ++next) {
      const std::string path = queue[next];
      auto entries = tree_.buildFolders.contains(path) ? std::nullopt : list(path);
      if (!entries) continue;
      for (const FolderEntry& entry : *entries) {
        if (entry.type == FileType::Folder && !entry.name.starts_with('.')) {
          queue.push_back(joinPath(path, entry.name));
        }
      }
      listedAhead_.emplace(path, std::move(*entries));
    }
  }

  void watch(const std::string& path) {
    // Git was asked about all folders at the start of the walk.
    tree_.watched.push_back({path, {stampOf(path), tree_.listedAt}});
  }

  void visit(const std::string& folder) {
    const std::string path = joinPath(tree_.root, folder);
    if (tree_.buildFolders.contains(path)) return;
    if (fileName(folder).starts_with('.') || ignored_->contains(folder + '/')) {
      if (isRegularFile(path + "/CMakeCache.txt")) tree_.buildFolders.insert(path);
      return;
    }
    watch(path);
    auto ahead = listedAhead_.extract(path);
    auto entries = ahead ? std::optional(std::move(ahead.mapped())) : list(path);
    if (!entries) {
      if (errno != ENOENT) addGap(path, std::strerror(errno));
    } else if (!folder.empty() && has(*entries, "CMakeCache.txt")) {
      tree_.buildFolders.insert(path);
    } else if (!folder.empty() && has(*entries, ".git")) {
      checkouts_.emplace_back(folder, std::move(*entries));
    } else {
      addEntries(folder, *entries);
    }
  }

  void addGap(const std::string& folder, std::string_view reason) {
    tree_.gaps.push_back({{folder.ends_with('/') ? folder : folder + '/'},
                          concat("cannot read this folder: ", reason,
                                 "; mend that, name it in 'exclude', or have git ignore it")});
  }

  /// Nested checkouts are deferred, so that git can run in all of them in parallel.
  void enterCheckouts() {
    std::vector<std::string> folders;
    folders.reserve(checkouts_.size());
    for (const auto& [folder, entries] : checkouts_) folders.push_back(folder);
    ignored_->addCheckouts(folders, jobs_);
    for (const auto& [folder, entries] : std::exchange(checkouts_, {})) addEntries(folder, entries);
  }

  void addEntries(const std::string& folder, const std::vector<FolderEntry>& entries) {
    for (const FolderEntry& entry : entries) {
      std::string name = joinPath(folder, entry.name);
      if (entry.name == ".gitignore") {
        watch(joinPath(tree_.root, name));
      } else if (entry.type == FileType::Symlink) {
        // A symlink adds no file: its target is listed under its own name, or is outside the
        // project.
        const auto real = realPath(joinPath(tree_.root, name));
        if (real && !isWithin(*real, tree_.root)) tree_.exits.emplace_back(std::move(name), *real);
      } else if (entry.type == FileType::Folder && entry.name != "CMakeFiles") {
        pending_.push_back(std::move(name));
      } else if (entry.type == FileType::Regular && !entry.name.starts_with('.') &&
                 hasCodeExtension(entry.name) && !ignored_->contains(name)) {
        tree_.files.push_back({std::move(name)});
      } else if (entry.type == FileType::Regular && isOtherSource(entry.name) &&
                 !ignored_->contains(name)) {
        tree_.otherSources.push_back(std::move(name));
      }
    }
  }

  ProjectTree tree_;
  std::optional<GitIgnores> ignored_;
  std::unordered_map<std::string, std::vector<FolderEntry>> listedAhead_;  ///< By path.
  unsigned jobs_;
  std::vector<std::string> pending_ = {""};  ///< Folders to visit, relative to the root.
  std::vector<std::pair<std::string, std::vector<FolderEntry>>> checkouts_;
};

bool isCurrent(const ProjectTree& tree) {
  // What git ignores also depends on its index and settings, which are not watched.
  constexpr std::int64_t kLongestReuse = 5'000'000'000;
  const std::int64_t age = fileClockNow() - tree.listedAt;
  return age >= 0 && age < kLongestReuse &&
         std::ranges::none_of(tree.watched, &WatchedFile::mayHaveChanged);
}

void takeStamps(ProjectTree& tree, unsigned jobs) {
  const std::int64_t start = fileClockNow();
  parallelForSmall(tree.files.size(), jobs, [&](std::size_t index) {
    tree.files[index].stamp = {stampOf(joinPath(tree.root, tree.files[index].name)), start};
  });
}

/// Both lists are sorted.
void replaceFiles(const std::vector<std::string>& removed, const std::vector<std::string>& added,
                  ProjectTree& tree) {
  if (removed.empty() && added.empty()) return;
  std::erase_if(tree.files, [&](const ProjectSnapshot::Entry& file) {
    return std::ranges::binary_search(removed, file.name);
  });
  const auto kept = static_cast<std::ptrdiff_t>(tree.files.size());
  for (const std::string& name : added) tree.files.push_back({name});
  std::ranges::inplace_merge(tree.files, tree.files.begin() + kept, {},
                             &ProjectSnapshot::Entry::name);
}

bool isHidden(std::string_view name) {
  return name.starts_with('.') || name.find("/.") != std::string_view::npos;
}

void applyOverlays(ProjectTree& tree, const Overlays& overlays) {
  for (const auto& [path, contents] : overlays) {
    const std::string_view name = pathFrom(tree.root, path);
    if (!tree.owns(path) || !hasCodeExtension(path) || tree.lists(path)) continue;
    if (overlays.isRevision ? !isHidden(name) : stampOf(path).type == FileType::Absent) {
      tree.unsavedFiles.emplace_back(name);
    }
  }
  for (std::size_t index = 0; overlays.isRevision && index < tree.files.size(); ++index) {
    const std::string path = joinPath(tree.root, tree.files[index].name);
    if (overlays.changes(path) && !overlays.contains(path)) {
      tree.removedFiles.push_back(tree.files[index].name);
    }
  }
  replaceFiles(tree.removedFiles, tree.unsavedFiles, tree);
}

}  // namespace

bool ProjectTree::lists(std::string_view path) const {
  return std::ranges::binary_search(files, pathFrom(root, path), {}, &ProjectSnapshot::Entry::name);
}

bool ProjectTree::owns(std::string_view path) const {
  const auto contains = [&](const std::string& folder) { return isWithin(path, folder); };
  // An in-source build puts CMake's own files in CMakeFiles.
  return contains(root) && std::ranges::none_of(buildFolders, contains) &&
         path.find("/CMakeFiles/", root.size()) == std::string_view::npos;
}

ProjectTree walkProject(const Settings& settings, const Overlays& overlays, ProjectTree earlier) {
  ProjectTree tree = isCurrent(earlier) ? std::move(earlier) : TreeWalk(settings).run();
  replaceFiles(std::exchange(tree.unsavedFiles, {}), std::exchange(tree.removedFiles, {}), tree);
  applyOverlays(tree, overlays);
  takeStamps(tree, settings.jobs);
  return tree;
}

}  // namespace layerlint::scan
