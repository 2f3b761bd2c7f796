#include "scan/fs/disk.h"

#include <algorithm>
#include <utility>

#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {

void FolderRecord::list(const Overlays& overlays) {
  stamp = WatchedStamp::take(path);
  if (overlays.changes(path)) stamp.markRacy();
  const auto listing = overlays.list(path);
  isListed = true;
  isListable = listing.has_value();
  entries.clear();
  children.reset();
  isLoaded = false;
  if (!listing) return;
  entries.reserve(listing->size());
  for (const FolderEntry& entry : *listing) {
    entries.push_back({NameKey(entry.name), static_cast<std::uint64_t>(entry.type)});
  }
  std::ranges::sort(entries);
}

RealPathRecord RealPathRecord::of(std::string path, const Overlays& overlays) {
  std::string real = overlays.realPath(path).value_or("");
  const FileType type = real.empty() ? FileType::Absent : overlays.typeOf(real);
  return {std::move(path), std::move(real), type};
}

std::unique_ptr<const Program> loadFile(FileRecord& file, const Overlays& overlays,
                                        NameTable& names, bool onlyIfChanged) {
  const auto unsaved = overlays.find(file.path);
  std::string failure;
  std::optional<std::string> contents;
  if (unsaved == overlays.end()) {
    contents = tryReadWatchedFile(file.path, kLargestSource, file.stamp, &failure);
  } else {
    contents = unsaved->second;
    file.stamp = WatchedStamp::take(file.path);
    file.stamp.markRacy();
  }
  const std::uint64_t hash = contents ? hashOf(*contents) : 0;
  const bool isSame = std::exchange(file.contentHash, hash) == hash && onlyIfChanged;
  if (!isSame || !contents) file.failure = std::move(failure);
  if (isSame) return nullptr;
  std::unique_ptr<const Program> old = std::move(file.program);
  file.program = contents ? compileProgram(std::move(*contents), names, hash) : nullptr;
  if (contents && !file.program) {
    file.failure = "it is not text in UTF-8, or in UTF-16 with a byte-order mark";
  }
  file.text = file.program ? file.program->text : nullptr;
  file.directivesHash = file.program ? file.program->directivesHash : 0;
  file.isLoaded.store(true, std::memory_order_release);
  return old;
}

Disk::Disk(DiskRecord& record, NameTable& names, const Overlays& overlays)
    : record_(record), names_(names), overlays_(overlays) {
  files_.reserve(record.files.size());
  for (const auto& file : record.files) {
    (file->isMissing ? missingFiles_ : files_).emplace(file->path, file.get());
  }
  for (const auto& folder : record.folders) folders_.emplace(folder->path, folder.get());
  for (std::size_t index = 0; index < record.realPaths.size(); ++index) {
    realPaths_.emplace(record.realPaths[index].path, index);
  }
}

void Disk::load(FileRecord& file) {
  const std::lock_guard lock(file.loading);
  if (file.isLoaded || file.isMissing) return;
  const bool wasCached = file.text != nullptr;
  const std::uint64_t known = file.directivesHash;
  loadFile(file, overlays_, names_, false);
  if (wasCached && file.directivesHash != known) hasShifted_ = true;
}

void Disk::load(FolderRecord& folder) {
  const std::lock_guard lock(folder.loading);
  if (folder.isLoaded) return;
  if (!folder.isListed) folder.list(overlays_);
  folder.children = std::make_unique<std::atomic<void*>[]>(folder.entries.size());
  folder.isLoaded.store(true, std::memory_order_release);
}

RealPathRecord Disk::resolve(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto [known, isNew] = realPaths_.try_emplace(path, record_.realPaths.size());
  if (isNew) record_.realPaths.push_back(RealPathRecord::of(path, overlays_));
  return record_.realPaths[known->second];
}

FolderRecord& Disk::folderWithRealPath(const std::string& path) {
  const std::lock_guard lock(mutex_);
  if (const auto known = folders_.find(path); known != folders_.end()) return *known->second;
  FolderRecord& folder = *record_.folders.emplace_back(std::make_shared<FolderRecord>());
  folder.id = static_cast<std::uint32_t>(record_.folders.size() - 1);
  folder.path = path;
  folders_.emplace(folder.path, &folder);
  return folder;
}

FileRecord& Disk::intern(const std::string& path, bool isMissing) {
  const std::lock_guard lock(mutex_);
  auto& index = isMissing ? missingFiles_ : files_;
  if (const auto known = index.find(path); known != index.end()) return *known->second;
  FileRecord& file = *record_.files.emplace_back(std::make_shared<FileRecord>());
  file.id = static_cast<std::uint32_t>(record_.files.size() - 1);
  file.path = path;
  file.isMissing = isMissing;
  index.emplace(file.path, &file);
  return file;
}

FileRecord& Disk::fileWithRealPath(const std::string& path) {
  return intern(path, false);
}

FileRecord& Disk::missingFile(const std::string& spelling) {
  return intern(spelling, true);
}

FolderRecord* Disk::folderAt(const std::string& path) {
  const RealPathRecord resolved = resolve(path);
  return resolved.type == FileType::Folder ? &folderWithRealPath(resolved.real) : nullptr;
}

Found Disk::fileAt(std::string_view path) {
  FolderRecord* folder = folderAt(std::string(parentPath(path)));
  return folder != nullptr ? find(*folder, names_.spelling(fileName(path))) : Found{};
}

Found Disk::fileAt(const Spelling& spelling) {
  {
    const std::lock_guard lock(mutex_);
    record_.hasAbsoluteIncludes = true;
  }
  return fileAt(spelling.text);
}

void* Disk::recordOf(const std::string& realPath, FileType type) {
  if (type == FileType::Folder) return &folderWithRealPath(realPath);
  return &fileWithRealPath(realPath);
}

void* Disk::child(FolderRecord& folder, const Spelling::Part& part, FileType wanted) {
  if (!folder.isLoaded.load(std::memory_order_acquire)) load(folder);
  const auto sameIgnoringCase = std::ranges::equal_range(
      folder.entries, part.key.folded, {}, [](const auto& entry) { return entry.name.folded; });
  if (sameIgnoringCase.empty() && folder.isListable) return nullptr;
  const auto entry = std::ranges::find(sameIgnoringCase, part.key, &FolderRecord::Entry::name);
  if (entry == sameIgnoringCase.end() && folder.isListable)
    return childInOtherCase(folder, part, wanted);

  if (entry == sameIgnoringCase.end() || static_cast<FileType>(entry->type) == FileType::Symlink) {
    const RealPathRecord resolved = resolve(joinPath(folder.path, part.name));
    return resolved.type == wanted ? recordOf(resolved.real, wanted) : nullptr;
  }
  if (static_cast<FileType>(entry->type) != wanted) return nullptr;
  std::atomic<void*>& known = folder.children[entry - folder.entries.begin()];
  if (known.load(std::memory_order_acquire) == nullptr) {
    known.store(recordOf(joinPath(folder.path, part.name), wanted), std::memory_order_release);
  }
  return known.load(std::memory_order_acquire);
}

void* Disk::childInOtherCase(FolderRecord& folder, const Spelling::Part& part, FileType wanted) {
  // Only a case-insensitive file system finds the name. The record gets the name as it is on disk.
  if (resolve(joinPath(folder.path, part.name)).type != wanted) return nullptr;
  for (const FolderEntry& entry : listFolder(folder.path).value_or(std::vector<FolderEntry>())) {
    if (NameKey(entry.name).folded != part.key.folded) continue;
    return recordOf(resolve(joinPath(folder.path, entry.name)).real, wanted);
  }
  return nullptr;
}

Found Disk::find(FolderRecord& start, const Spelling& spelling) {
  if (spelling.parts.empty() || spelling.text.ends_with('/')) return {};
  if (isAbsolutePath(spelling.text)) return fileAt(spelling);
  FolderRecord* folder = &start;
  for (std::size_t index = 0; index + 1 < spelling.parts.size(); ++index) {
    const Spelling::Part& part = spelling.parts[index];
    folder = part.name == ".." ? &folderWithRealPath(std::string(parentPath(folder->path)))
                               : static_cast<FolderRecord*>(child(*folder, part, FileType::Folder));
    if (folder == nullptr) return {};
  }
  auto* file = static_cast<FileRecord*>(child(*folder, spelling.parts.back(), FileType::Regular));
  return file != nullptr ? Found{file, folder} : Found{};
}

}  // namespace layerlint::scan
