#include <algorithm>
#include <utility>

#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

void Overlays::setEntry(const std::string& path, FileType type, std::string target) {
  const std::string folder(parentPath(path));
  Entry& entry = entries_[folder][std::string(fileName(path))];
  // A folder of the revision takes the place of the work tree's file, in whichever order they come.
  if (type == FileType::Absent && entry.type == FileType::Folder) return;
  entry = {type, std::move(target)};
  if (type != FileType::Absent && (layerlint::realPath(folder) != folder || !isFolder(folder))) {
    setEntry(folder, FileType::Folder);
  }
}

const Overlays::Entry* Overlays::entryAt(std::string_view path) const {
  const auto find = [&](std::string_view wanted) -> const Entry* {
    const auto folder = entries_.find(parentPath(wanted));
    if (folder == entries_.end()) return nullptr;
    const auto entry = folder->second.find(fileName(wanted));
    return entry != folder->second.end() ? &entry->second : nullptr;
  };
  static const Entry absent;
  if (const Entry* entry = find(path)) return entry;
  return find(parentPath(path)) != nullptr ? &absent : nullptr;
}

std::vector<std::string_view> Overlays::unsavedIn(const std::string& folder) const {
  std::vector<std::string_view> names;
  if (isRevision) return names;
  for (const auto& [path, contents] : *this) {
    if (parentPath(path) == folder && !entryExists(path)) names.push_back(fileName(path));
  }
  return names;
}

bool Overlays::changes(const std::string& path) const {
  return contains(path) || entries_.contains(path) || entryAt(path) != nullptr ||
         !unsavedIn(path).empty();
}

std::optional<std::string> Overlays::read(const std::string& path, std::size_t limit) const {
  if (const auto file = find(path); file != end()) return file->second;
  return entryAt(path) != nullptr ? std::nullopt : tryReadFile(path, limit);
}

std::optional<std::vector<FolderEntry>> Overlays::list(const std::string& folder) const {
  const Entry* own = entryAt(folder);
  if (own != nullptr && own->type != FileType::Folder) return std::nullopt;
  auto listing = own != nullptr ? std::vector<FolderEntry>() : listFolder(folder);
  if (!listing || !changes(folder)) return listing;
  if (const auto changed = entries_.find(folder); changed != entries_.end()) {
    std::erase_if(*listing,
                  [&](const FolderEntry& entry) { return changed->second.contains(entry.name); });
    for (const auto& [name, entry] : changed->second) {
      if (entry.type != FileType::Absent) listing->push_back({name, entry.type});
    }
  }
  for (const std::string_view name : unsavedIn(folder)) {
    listing->push_back({std::string(name), FileType::Regular});
  }
  std::ranges::sort(*listing, {}, &FolderEntry::name);
  return listing;
}

FileType Overlays::typeOf(const std::string& path) const {
  const Entry* entry = entryAt(path);
  return entry != nullptr ? entry->type : stampOf(path).type;
}

std::optional<std::string> Overlays::realPath(const std::string& path) const {
  if (entries_.empty()) return layerlint::realPath(path);
  constexpr int kMostLinks = 40;  // As in Linux.
  int links = kMostLinks;
  return resolve("/", path, links);
}

std::optional<std::string> Overlays::resolve(std::string folder, std::string_view path,
                                             int& links) const {
  std::string real = isAbsolutePath(path) ? "/" : std::move(folder);
  for (const std::string_view part : split(path, '/')) {
    if (part.empty() || part == ".") continue;
    if (part == "..") {
      if (typeOf(real) != FileType::Folder) return std::nullopt;
      real = std::string(parentPath(real));
      continue;
    }
    std::string next = joinPath(real, part);
    const Entry* entry = entryAt(next);
    if (entry != nullptr && entry->type == FileType::Absent) return std::nullopt;
    std::optional<std::string> target = entry == nullptr ? readSymlink(next) : std::nullopt;
    if (entry != nullptr && entry->type == FileType::Symlink) target = entry->target;
    if (!target) {
      real = std::move(next);
      continue;
    }
    std::optional<std::string> reached = --links < 0 ? std::nullopt : resolve(real, *target, links);
    if (!reached) return std::nullopt;
    real = std::move(*reached);
  }
  return typeOf(real) != FileType::Absent ? std::optional(real) : std::nullopt;
}

}  // namespace layerlint
