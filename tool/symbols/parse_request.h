#pragma once

#include <functional>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// Which headers to give to Clang, one at a time.
struct ParseRequest {
  std::vector<FileId> headers;
  /// Whether a file should compile alone, unlike a fragment such as an .inl file.
  std::function<bool(FileId)> standsAlone;
  /// Parse nothing, and use the last results even if they are stale.
  bool reuseOnly = false;
};

}  // namespace layerlint
