#pragma once

#include <vector>

#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

/// The targets that own a project file. Most projects do not list their headers, so ownership is
/// inferred, as docs/checks/undeclared-link.md describes.
struct FileOwners {
  /// The most likely owners. Sorted.
  std::vector<TargetId> owners;
  /// The owners, and every other target that plausibly provides the file. Sorted.
  std::vector<TargetId> providers;
  bool listed = false;  ///< A target names the file itself.
  /// The inference is reliable enough to report a target that includes the file and links no
  /// provider.
  bool certain = false;
};

class Ownership {
 public:
  Ownership(const Targets& targets, const Graph& graph);

  /// Empty for a file that is not the project's.
  const FileOwners& of(FileId file) const { return files_[file]; }

 private:
  std::vector<FileOwners> files_;
};

}  // namespace layerlint
