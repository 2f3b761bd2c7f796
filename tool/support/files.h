#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

using PathSet = std::set<std::string, std::less<>>;

enum class FileType : std::uint8_t { Absent, Regular, Folder, Symlink, Other };

/// The result of stat. An edit can keep the size and the mtime, but no program can set the ctime.
/// To tell whether a file has changed, use WatchedStamp.
struct FileStamp {
  FileType type = FileType::Absent;
  std::uint64_t size = 0;
  std::uint64_t inode = 0;
  std::int64_t modified = 0;  ///< The mtime, in nanoseconds since 1970.
  std::int64_t changed = 0;   ///< The ctime, likewise.

  bool operator==(const FileStamp&) const = default;

  void fields(auto& visit) { visit(type, size, inode, modified, changed); }
};

constexpr std::int64_t kNanosecondsPerSecond = 1'000'000'000;

/// The current time, on the clock of FileStamp.
std::int64_t fileClockNow();

/// These three follow symlinks.
FileStamp stampOf(const std::string& path);
bool isRegularFile(const std::string& path);
bool isFolder(const std::string& path);

/// Whether anything has this name, even a dangling symlink.
bool entryExists(const std::string& path);

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

/// Reads a regular file of at most `limit` bytes; never waits on a FIFO. On failure `reason`, if
/// given, says why.
std::optional<std::string> tryReadFile(const std::string& path, std::size_t limit,
                                       std::string* reason = nullptr);

/// Throws Error, calling the file `what`: "the rules file".
std::string readFile(const std::string& path, std::string_view what, std::size_t limit);

/// For reading parts of a file.
class RandomAccessFile {
 public:
  /// Never waits on a FIFO. If isOpen() is then false, errno says why.
  explicit RandomAccessFile(const std::string& path);
  ~RandomAccessFile();
  RandomAccessFile(const RandomAccessFile&) = delete;
  RandomAccessFile& operator=(const RandomAccessFile&) = delete;

  bool isOpen() const { return descriptor_ >= 0; }
  /// At most `length` bytes. On failure errno says why.
  std::optional<std::string> read(std::size_t offset, std::size_t length) const;

 private:
  int descriptor_;
};

/// Readers see the old contents or the new, never a part. Keeps the file's permissions and writes
/// through a symlink. Throws Error.
void writeFileAtomically(const std::string& path, std::string_view contents);

/// Whether writeFileAtomically may put a new file in the place of an existing one.
enum class Replaceability : std::uint8_t {
  Replaceable,
  Missing,
  ReadOnly,
  HardLinked,
  FolderReadOnly
};
Replaceability replaceabilityOf(const std::string& path);

/// Creates a file that only this user can read. Not atomic, so it is for a TemporaryFolder. On
/// failure errno says why.
[[nodiscard]] bool writeScratchFile(const std::string& path, std::string_view contents);

/// Throws Error.
void makeFolders(const std::string& path);

struct FolderEntry {
  std::string name;
  FileType type;  ///< Of the entry itself: a symlink is not followed.
};

/// Sorted by name. On failure errno says why.
std::optional<std::vector<FolderEntry>> listFolder(const std::string& path);

/// The target of a symlink, as it is written; nothing if the path is no symlink.
std::optional<std::string> readSymlink(const std::string& path);

/// What is read in place of the disk: unsaved editor buffers, or the files in which a git revision
/// differs from the work tree. The map is from a file's real path to its contents.
class Overlays : public std::map<std::string, std::string, std::less<>> {
 public:
  using map::map;

  /// The overlays are a git revision. Only then can they change the tree with setEntry().
  bool isRevision = false;
  /// For a source that the revision has under another name than its compile command: that name.
  std::map<std::string, std::string, std::less<>> renamedSources;

  /// Makes the path absent, a regular file or a symlink to `target`, and adds the folders above it.
  void setEntry(const std::string& path, FileType type, std::string target = {});

  bool empty() const { return map::empty() && entries_.empty(); }
  /// Whether the file's contents or the folder's entries are not those on disk.
  bool changes(const std::string& path) const;

  /// As tryReadFile, listFolder and realPath would answer if the overlays were on disk. All paths
  /// are absolute, and those of read(), list() and typeOf() are real.
  std::optional<std::string> read(const std::string& path, std::size_t limit) const;
  std::optional<std::vector<FolderEntry>> list(const std::string& folder) const;
  std::optional<std::string> realPath(const std::string& path) const;
  FileType typeOf(const std::string& path) const;

 private:
  struct Entry {
    FileType type = FileType::Absent;
    std::string target;
  };

  /// Null if the disk decides.
  const Entry* entryAt(std::string_view path) const;
  /// The names of the buffers in the folder that were never saved.
  std::vector<std::string_view> unsavedIn(const std::string& folder) const;
  std::optional<std::string> resolve(std::string folder, std::string_view path, int& links) const;

  /// By folder and name.
  std::map<std::string, std::map<std::string, Entry, std::less<>>, std::less<>> entries_;
};

/// A new private folder, removed with its contents by the destructor or on Ctrl-C.
class TemporaryFolder {
 public:
  /// Under $TMPDIR or /tmp, unless `parent` is given. Throws Error.
  explicit TemporaryFolder(const std::string& parent = {});
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace layerlint
