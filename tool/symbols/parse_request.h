#pragma once

#include <functional>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// Which headers to give to Clang, one at a time.
struct ParseRequest {
  std::vector<FileId> headers;
  /// Whether a file answers for itself, rather than being a part of those that include it.
  std::function<bool(FileId)> standsAlone;
  /// Parse nothing, and take the last results even if they no longer hold.
  bool reuseOnly = false;
};

}  // namespace layerlint
