#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// The project's files, grouped into components: a header with the source that implements it.
///
/// Files of one folder are one component if their names differ only in the extension, or in an
/// `-inl` before it. A source also belongs with its mirror under an `include` folder:
/// `src/net/io.cpp` with `include/net/io.h` or `include/acme/net/io.h`.
///
/// Building it takes one pass over the files. It refers to the graph, and is safe to share between
/// threads.
class Components {
 public:
  explicit Components(const Graph& graph);

  /// A component is identified by one of its files. A file outside the project stands alone.
  FileId componentOf(FileId file) const { return componentOf_[file]; }

  /// A path without the extension: that of the header under `include`, if there is one.
  std::string_view nameOf(FileId component) const;

  /// The headers of a source's component. Empty for a file that is no source.
  std::span<const FileId> ownHeadersOf(FileId source) const;
  bool isOwnHeaderOf(FileId header, FileId source) const;

 private:
  const Graph& graph_;
  std::vector<FileId> componentOf_;
  std::unordered_map<FileId, std::vector<FileId>> headers_;  ///< By component.
};

}  // namespace layerlint
