#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "support/files.h"

// The one test for "has this file or folder changed since it was read?".
//
// File times tick coarsely, so a file that was written just before it was read can be written again
// without a new stamp. As in git, such a stamp is called racy, and proves nothing: the caller must
// read the file again and compare contents.

namespace layerlint {

/// A stamp taken before a file or folder was read, and whether it was racy then.
class WatchedStamp {
 public:
  /// Racy, so that what was never read counts as changed.
  WatchedStamp() = default;
  /// `readStart` is fileClockNow() from before the stamp was taken and the contents were read.
  WatchedStamp(const FileStamp& stamp, std::int64_t readStart);

  /// Call this before reading the contents, so that an edit in between shows as a change.
  static WatchedStamp take(const std::string& path);

  /// False only if the contents are sure to be the same.
  bool mayHaveChanged(const FileStamp& current) const { return isRacy_ || current != stamp_; }
  /// Makes at most one system call.
  bool mayHaveChanged(const std::string& path) const { return isRacy_ || stampOf(path) != stamp_; }

  bool isRacy() const { return isRacy_; }
  /// For contents that the stamp does not describe, such as an unsaved buffer.
  void markRacy() { isRacy_ = true; }

  bool exists() const { return stamp_.type != FileType::Absent; }
  /// To identify a file. Equal values do not prove equal contents: use mayHaveChanged for that.
  const FileStamp& value() const { return stamp_; }

  void fields(auto& visit) { visit(stamp_, isRacy_); }

 private:
  FileStamp stamp_;
  bool isRacy_ = true;
};

/// A file or folder, existing or not, that a cached result depends on.
struct WatchedFile {
  std::string path;
  WatchedStamp stamp;

  bool mayHaveChanged() const { return stamp.mayHaveChanged(path); }

  void fields(auto& visit) { visit(path, stamp); }
};

/// tryReadFile, which also sets `stamp`. A file that exists but cannot be read gets a racy stamp,
/// because access depends on the user, which no stamp shows.
std::optional<std::string> tryReadWatchedFile(const std::string& path, std::size_t limit,
                                              WatchedStamp& stamp, std::string* reason = nullptr);

}  // namespace layerlint
