#include "pipeline/base_build.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Changes = std::span<const diff::FileChange>;

void renameSources(const Graph& branch, Changes changes, Overlays& base) {
  for (const diff::FileChange& change : changes) {
    const FileId id = change.isRename() ? branch.findPath(change.after) : kNone;
    if (id == kNone) continue;
    const File& file = branch.file(id);
    const auto isInUnitySource = [&](IncludeId include) {
      const File& includer = branch.file(branch.include(include).from);
      return !includer.isProject() && includer.compiled;
    };
    if (file.compiled) {
      base.renamedSources.emplace(change.after, change.before);
    } else if (std::ranges::any_of(file.includedBy, isInUnitySource)) {
      base.setEntry(change.after, FileType::Symlink, change.before);
    }
  }
}

bool hasFilesIn(const Overlays& base, const std::string& folder) {
  return std::ranges::any_of(
      base.list(folder).value_or(std::vector<FolderEntry>()), [&](const FolderEntry& entry) {
        return entry.type != FileType::Folder || hasFilesIn(base, joinPath(folder, entry.name));
      });
}

/// An include folder that the base lacks becomes a symlink to where most of its files came from.
void moveIncludeFolders(const Graph& branch, Changes changes, Overlays& base) {
  std::set<std::string_view> searched;
  for (const SearchPath& path : branch.searchPaths) {
    searched.insert(path.folders.begin(), path.folders.end());
  }
  std::map<std::string, std::map<std::string, std::size_t>> origins;
  for (const diff::FileChange& change : changes) {
    if (!change.isRename()) continue;
    std::string_view old = change.before;
    std::string_view now = change.after;
    while (fileName(old) == fileName(now) && !isRootPath(now)) {
      old = parentPath(old);
      now = parentPath(now);
      if (searched.contains(now)) ++origins[std::string(now)][std::string(old)];
    }
  }
  for (const auto& [folder, counts] : origins) {
    const auto most =
        std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; });
    if (!hasFilesIn(base, folder)) base.setEntry(folder, FileType::Symlink, most->first);
  }
}

/// A copy counts as its original only while they have the same text.
void copyHeaders(const Graph& branch, Changes changes, Overlays& base) {
  std::map<std::string_view, std::set<std::string_view>> copyFolders;
  for (const File& file : branch.files()) {
    for (const std::string& copy : file.copies) {
      copyFolders[parentPath(file.path)].insert(parentPath(copy));
    }
  }
  if (copyFolders.empty()) return;
  for (const diff::FileChange& change : changes) {
    const FileId id = branch.findPath(change.after);
    const auto text = base.find(change.before);
    for (const std::string& copy :
         id != kNone ? branch.file(id).copies : std::vector<std::string>()) {
      if (change.before != change.after) {
        base.setEntry(copy, FileType::Absent);
      } else if (text != base.end()) {
        base[copy] = text->second;
      }
    }
    if (change.before == change.after || text == base.end() || !isHeaderPath(change.before))
      continue;
    for (const std::string_view folder : copyFolders[parentPath(change.before)]) {
      const std::string copy = joinPath(folder, fileName(change.before));
      base[copy] = text->second;
      base.setEntry(copy, FileType::Regular);
    }
  }
}

}  // namespace

void fitBuildToBase(const Graph& branch, Changes changes, Overlays& base) {
  renameSources(branch, changes, base);
  moveIncludeFolders(branch, changes, base);
  copyHeaders(branch, changes, base);
}

Targets targetsInBase(const Targets& branch, Changes changes, const Overlays& base) {
  std::map<std::string_view, std::string_view> formerPaths;
  for (const diff::FileChange& change : changes) {
    if (change.isRename()) formerPaths.emplace(change.after, change.before);
  }
  if (formerPaths.empty()) return branch;
  std::vector<Target> targets = branch.all();
  for (Target& target : targets) {
    const bool hasMoved = !hasFilesIn(base, target.folder);
    const std::string folder = target.folder;
    for (std::string& path : target.files) {
      const auto former = formerPaths.find(path);
      if (former == formerPaths.end()) continue;
      const std::string tail = concat('/', pathFrom(folder, path));
      path = former->second;
      if (hasMoved && path.ends_with(tail))
        target.folder = path.substr(0, path.size() - tail.size());
    }
    for (std::string& exported : target.exportedFolders) {
      exported = base.realPath(exported).value_or(exported);
    }
  }
  return Targets(std::move(targets));
}

}  // namespace layerlint
