#pragma once

#include <vector>

#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

/// Whose file a project file is. Most projects do not list their headers, so this is inferred, as
/// docs/checks/undeclared-link.md describes.
struct FileOwners {
  /// The targets with the best claim. Sorted.
  std::vector<TargetId> owners;
  /// Those, and every other target that may fairly be thought to provide the file. Sorted.
  std::vector<TargetId> providers;
  bool listed = false;  ///< A target names the file itself.
  /// The claim is strong enough to blame a target that includes the file without an owner.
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
