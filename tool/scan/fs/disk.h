#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "source/name_table.h"
#include "source/program.h"
#include "support/files.h"
#include "support/watched_file.h"

namespace layerlint::scan {

/// A file that was read, or a spelling that led to none.
struct FileRecord {
  std::uint32_t id = 0;  ///< Its index in DiskRecord::files.
  std::string path;      ///< Real; for a missing file, the spelling.
  bool isMissing = false;
  WatchedStamp stamp;
  std::shared_ptr<const SourceText> text;
  std::uint64_t contentHash = 0;  ///< 0 if it could not be read.
  std::uint64_t directivesHash = 0;
  std::string failure;  ///< Why it could not be read.

  // Not kept from run to run.
  std::unique_ptr<const Program> program;
  std::atomic<bool> isLoaded = false;
  std::mutex loading;

  void fields(auto& visit) {
    visit(id, path, isMissing, stamp, text, contentHash, directivesHash, failure);
  }
};

/// A folder that was searched. Its listing answers every look-up in it, the failed ones too.
struct FolderRecord {
  struct Entry {
    NameKey name;
    std::uint64_t type = 0;  ///< A FileType, widened so that there is no padding.

    auto operator<=>(const Entry&) const = default;
  };

  std::uint32_t id = 0;
  std::string path;  ///< Real.
  WatchedStamp stamp;
  bool isListed = false;
  bool isListable = false;
  std::vector<Entry> entries;  ///< Sorted.

  // Not kept from run to run.
  std::unique_ptr<std::atomic<void*>[]> children;  ///< The record of each entry, once asked for.
  std::atomic<bool> isLoaded = false;
  std::mutex loading;

  /// Reads the listing anew, and adds the files that only an editor has.
  void list(const Overlays& overlays);

  void fields(auto& visit) { visit(id, path, stamp, isListed, isListable, entries); }
};

/// Where a path led that no listing could answer for: through a symlink, or from the outside.
struct Resolution {
  std::string path;
  std::string real;
  FileType type = FileType::Absent;

  static Resolution of(std::string path);
  bool operator==(const Resolution&) const = default;
  void fields(auto& visit) { visit(path, real, type); }
};

/// All that scans have learnt from the disk. While it holds, so do their results.
struct DiskRecord {
  std::vector<std::shared_ptr<FileRecord>> files;
  std::vector<std::shared_ptr<FolderRecord>> folders;
  std::vector<Resolution> resolutions;
  std::vector<std::uint64_t> askedNames;  ///< Sorted. See NameTable::takeAskedNames.

  void fields(auto& visit) { visit(files, folders, resolutions, askedNames); }
};

/// A file, and the folder through which it was found: that is where its quoted includes start.
struct Found {
  FileRecord* file = nullptr;
  FolderRecord* folder = nullptr;
};

/// Reads the file, or its unsaved buffer, into the record, and returns the program that it
/// replaces. It only updates the stamp if `onlyIfChanged` and the contents are what they were.
std::unique_ptr<const Program> loadFile(FileRecord& file, const Overlays& overlays,
                                        NameTable& names, bool onlyIfChanged);

/// The file system as all threads of a scan see it: each thing is read once, and noted down.
class Disk {
 public:
  Disk(DiskRecord& record, NameTable& names, const Overlays& overlays);

  NameTable& names() { return names_; }
  const Overlays& overlays() const { return overlays_; }

  /// By absolute path; null if there is no such folder.
  FolderRecord* folderAt(const std::string& path);
  /// By absolute path; empty if there is no such file.
  Found fileAt(std::string_view path);
  /// For what is known to exist.
  FolderRecord& folderWithRealPath(const std::string& path);
  FileRecord& fileWithRealPath(const std::string& path);
  FileRecord& missingFile(const std::string& spelling);

  Found find(FolderRecord& start, const Spelling& spelling);

  /// Null if the file cannot be read.
  const Program* programOf(FileRecord& file) {
    if (!file.isLoaded.load(std::memory_order_acquire)) load(file);
    return file.program.get();
  }

  /// Whether a file turned out to differ from its record, on which earlier results rest.
  bool hasShifted() const { return hasShifted_; }

 private:
  void load(FileRecord& file);
  void load(FolderRecord& folder);
  Resolution resolve(const std::string& path);
  FileRecord& intern(const std::string& path, bool isMissing);
  /// The FileRecord or FolderRecord that has this name in the folder, if it has the type wanted.
  void* child(FolderRecord& folder, const Spelling::Part& part, FileType wanted);
  void* recordOf(const std::string& realPath, FileType type);
  void* childInOtherCase(FolderRecord& folder, const Spelling::Part& part, FileType wanted);

  DiskRecord& record_;
  NameTable& names_;
  const Overlays& overlays_;
  std::mutex mutex_;
  std::unordered_map<std::string_view, FileRecord*> files_;
  std::unordered_map<std::string_view, FileRecord*> missingFiles_;
  std::unordered_map<std::string_view, FolderRecord*> folders_;
  std::unordered_map<std::string, std::size_t> resolutions_;
  std::atomic<bool> hasShifted_ = false;
};

}  // namespace layerlint::scan
