#include "support/watched_file.h"

namespace layerlint {
namespace {

/// An upper bound, in nanoseconds, on the granularity of the file system's times.
std::int64_t clockTickOf(const FileStamp& stamp) {
  // A whole second suggests a file system as coarse as FAT.
  return stamp.changed % kNanosecondsPerSecond == 0 ? 2 * kNanosecondsPerSecond
                                                    : kNanosecondsPerSecond / 50;
}

}  // namespace

WatchedStamp::WatchedStamp(const FileStamp& stamp, std::int64_t readStart)
    : stamp_(stamp), isRacy_(stamp.changed + clockTickOf(stamp) >= readStart) {}

WatchedStamp WatchedStamp::take(const std::string& path) {
  const std::int64_t readStart = fileClockNow();
  return {stampOf(path), readStart};
}

std::optional<std::string> tryReadWatchedFile(const std::string& path, std::size_t limit,
                                              WatchedStamp& stamp, std::string* reason) {
  stamp = WatchedStamp::take(path);
  std::optional<std::string> contents = tryReadFile(path, limit, reason);
  if (!contents && stamp.exists()) stamp.markRacy();
  return contents;
}

}  // namespace layerlint
