#pragma once

#include <string_view>

#include "support/files.h"
#include "support/paths.h"

// Parts of cache keys that are the same in a fresh clone on a fresh machine, as a CI job has.

namespace layerlint {

/// The path from the root, which is "." for the root itself. A path outside it stays absolute.
inline std::string_view portablePath(std::string_view root, std::string_view path) {
  return path == root ? "." : pathFrom(root, path);
}

/// The stamp of an installed program or header, without what differs when the same package is
/// installed again. Package managers keep the mtime of a file, but not that of a folder.
inline FileStamp portableStamp(const FileStamp& stamp) {
  if (stamp.type != FileType::Regular) return {.type = stamp.type};
  return {.type = stamp.type, .size = stamp.size, .modified = stamp.modified};
}

}  // namespace layerlint
