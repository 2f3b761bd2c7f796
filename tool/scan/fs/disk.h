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

/// A file that the scan found, or the spelling of an include that it could not resolve.
struct FileRecord {
  std::uint32_t id = 0;  ///< Its index in DiskRecord::files.
  std::string path;      ///< Real; for a missing file, the spelling.
  bool isMissing = false;
  WatchedStamp stamp;
  std::shared_ptr<const SourceText> text;
  std::uint64_t contentHash = 0;  ///< 0 if the file could not be read.
  std::uint64_t directivesHash = 0;
  std::string failure;  ///< Why the file could not be read.

  // The members below are not cached.
  std::unique_ptr<const Program> program;
  std::atomic<bool> isLoaded = false;
  std::mutex loading;

  void fields(auto& visit) {
    visit(id, path, isMissing, stamp, text, contentHash, directivesHash, failure);
  }
};

/// A folder that was searched. The listing answers every look-up in the folder, failed ones
/// included, without a system call.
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

  // The members below are not cached.
  std::unique_ptr<std::atomic<void*>[]> children;  ///< Each entry's record, filled lazily.
  std::atomic<bool> isLoaded = false;
  std::mutex loading;

  /// Reads the listing again, as the overlays change it.
  void list(const Overlays& overlays);

  void fields(auto& visit) { visit(id, path, stamp, isListed, isListable, entries); }
};

/// A cached realpath, for a path that no listing can resolve: an absolute path, or one through a
/// symlink.
struct RealPathRecord {
  std::string path;
  std::string real;
  FileType type = FileType::Absent;

  static RealPathRecord of(std::string path, const Overlays& overlays);
  bool operator==(const RealPathRecord&) const = default;
  void fields(auto& visit) { visit(path, real, type); }
};

/// Everything that scans have read from the file system. Their results stay valid as long as this
/// record matches the disk.
struct DiskRecord {
  std::vector<std::shared_ptr<FileRecord>> files;
  std::vector<std::shared_ptr<FolderRecord>> folders;
  std::vector<RealPathRecord> realPaths;
  std::vector<std::uint64_t> askedNames;  ///< Sorted. See NameTable::takeAskedNames.
  bool hasAbsoluteIncludes = false;

  void fields(auto& visit) { visit(files, folders, realPaths, askedNames, hasAbsoluteIncludes); }
};

/// A file, and the folder through which it was found, where the search for its quoted includes
/// starts.
struct Found {
  FileRecord* file = nullptr;
  FolderRecord* folder = nullptr;
};

/// Reads the file or its overlay into the record, and returns the record's previous program. With
/// `onlyIfChanged`, equal contents update only the stamp, and null is returned.
std::unique_ptr<const Program> loadFile(FileRecord& file, const Overlays& overlays,
                                        NameTable& names, bool onlyIfChanged);

/// A caching view of the file system, shared by all threads of a scan. Each file and folder is read
/// once, and entered in the DiskRecord.
class Disk {
 public:
  Disk(DiskRecord& record, NameTable& names, const Overlays& overlays);

  NameTable& names() { return names_; }
  const Overlays& overlays() const { return overlays_; }

  /// By absolute path; null if there is no such folder.
  FolderRecord* folderAt(const std::string& path);
  /// By absolute path; empty if there is no such file.
  Found fileAt(std::string_view path);
  /// The same for the spelling of an include.
  Found fileAt(const Spelling& spelling);
  /// These two do not check that the path exists.
  FolderRecord& folderWithRealPath(const std::string& path);
  FileRecord& fileWithRealPath(const std::string& path);
  FileRecord& missingFile(const std::string& spelling);

  Found find(FolderRecord& start, const Spelling& spelling);

  /// Null if the file cannot be read.
  const Program* programOf(FileRecord& file) {
    if (!file.isLoaded.load(std::memory_order_acquire)) load(file);
    return file.program.get();
  }

  /// Whether a file's directives, when loaded, differed from the cached record. Results that were
  /// reused from the cache may then be stale.
  bool hasShifted() const { return hasShifted_; }

 private:
  void load(FileRecord& file);
  void load(FolderRecord& folder);
  RealPathRecord resolve(const std::string& path);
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
  std::unordered_map<std::string, std::size_t> realPaths_;
  std::atomic<bool> hasShifted_ = false;
};

}  // namespace layerlint::scan
