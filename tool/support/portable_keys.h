#pragma once

#include <string>
#include <string_view>

#include "support/files.h"
#include "support/paths.h"

// Parts of cache keys that are the same in a fresh clone on a fresh machine, as a CI job has.

namespace layerlint {

/// The path from the root, which is "." for the root itself. A path outside it stays absolute.
inline std::string_view portablePath(std::string_view root, std::string_view path) {
  return path == root ? "." : pathFrom(root, path);
}

/// `NAME=value`, with a mark in the place of the root if the value is a string of a path within it.
/// Builds often define the folder of their data so. A preprocessor can use such a string only as
/// the absolute name of a header, which the caller must look out for.
inline std::string portableMacro(std::string_view root, std::string macro) {
  const std::size_t equals = macro.find('=');
  if (root.empty() || equals == std::string::npos) return macro;
  const std::string_view value = std::string_view(macro).substr(equals + 1);
  if (value.starts_with('"') && isWithin(value.substr(1, value.find('"', 1) - 1), root)) {
    macro.replace(equals + 2, root.size(), 1, '\0');
  }
  return macro;
}

/// The stamp of an installed program or header, without what differs when the same package is
/// installed again. Package managers keep the mtime of a file, but not that of a folder.
inline FileStamp portableStamp(const FileStamp& stamp) {
  if (stamp.type != FileType::Regular) return {.type = stamp.type};
  return {.type = stamp.type, .size = stamp.size, .modified = stamp.modified};
}

}  // namespace layerlint
