#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// CMake's targets, as layerlint_add_target wrote them into the build folders.
class Targets {
 public:
  /// Sorted. Empty if no build folder describes its targets.
  std::vector<std::string> names() const;

  /// The project files that belong to a target, sorted: what `target:NAME` means.
  std::vector<FileId> filesOf(std::string_view name, const Graph& graph) const;
};

/// Throws Error if a folder has a description that cannot be read.
Targets loadTargets(const std::vector<std::string>& buildFolders);

}  // namespace layerlint
