#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

/// Unsaved editor buffers by real path. They stand in for what is on disk.
using Overlays = std::map<std::string, std::string, std::less<>>;

enum class FileType : std::uint8_t { Absent, Regular, Folder, Symlink, Other };

/// What stat says. An edit can keep the size and the mtime, but no program can set the ctime.
struct FileStamp {
  FileType type = FileType::Absent;
  std::uint64_t size = 0;
  std::uint64_t inode = 0;
  std::int64_t modified = 0;  ///< Nanoseconds since 1970.
  std::int64_t changed = 0;

  bool operator==(const FileStamp&) const = default;

  /// Whether any edit after `moment` is sure to change this stamp. File times tick coarsely, so a
  /// file written just before it was read can change again unnoticed: compare its contents.
  bool isSettledAt(std::int64_t moment) const;

  void fields(auto& visit) { visit(type, size, inode, modified, changed); }
};

/// The present, on the clock of FileStamp.
std::int64_t fileClockNow();

/// Follows symlinks.
FileStamp stampOf(const std::string& path);
bool isRegularFile(const std::string& path);
bool isFolder(const std::string& path);

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

/// Reads a regular file of at most `limit` bytes; never waits on a FIFO. On failure `reason`, if
/// given, says why.
std::optional<std::string> tryReadFile(const std::string& path, std::size_t limit,
                                       std::string* reason = nullptr);

/// Throws Error, calling the file `what`: "the rules file".
std::string readFile(const std::string& path, std::string_view what, std::size_t limit);

/// Readers see the old contents or the new, never a part. Keeps the file's permissions and writes
/// through a symlink. Throws Error.
void writeFileAtomically(const std::string& path, std::string_view contents);

/// Writes all of it to an open descriptor. On failure errno says why.
[[nodiscard]] bool writeAll(int descriptor, std::string_view contents);

/// Throws Error.
void makeFolders(const std::string& path);

struct FolderEntry {
  std::string name;
  FileType type;  ///< Of the entry itself: a symlink is not followed.
};

/// Sorted by name. On failure errno says why.
std::optional<std::vector<FolderEntry>> listFolder(const std::string& path);

/// A new private folder, removed with its contents at the end of its life or on Ctrl-C.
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
