#include "pipeline/base_build.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/paths.h"

namespace layerlint {
namespace {

using Changes = std::span<const diff::FileChange>;

bool isRename(const diff::FileChange& change) {
  return !change.before.empty() && !change.after.empty() && change.before != change.after;
}

void renameSources(const Graph& branch, Changes changes, Overlays& base) {
  for (const diff::FileChange& change : changes) {
    const FileId id = isRename(change) ? branch.findPath(change.after) : kNone;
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
    if (!isRename(change)) continue;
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

}  // namespace layerlint
