#pragma once

#include <functional>
#include <vector>

#include "graph/graph.h"
#include "support/files.h"

namespace layerlint {

/// Which headers to give to Clang, one at a time.
struct ParseRequest {
  std::vector<FileId> headers;
  /// Whether a file should compile alone, unlike a fragment such as an .inl file.
  std::function<bool(FileId)> standsAlone;
  /// Whether to index the headers that no command reads, and the IndexScope::fragments for that.
  bool indexesUnread = false;
  PathSet fragments;
};

}  // namespace layerlint
