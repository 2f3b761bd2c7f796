#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "graph/survey.h"
#include "support/files.h"

namespace layerlint::scan {

/// What lies under the root.
struct ProjectTree {
  std::string root;
  /// Those with a C, C++, CUDA or Objective-C extension, but for hidden and git-ignored ones and
  /// those in build folders. Sorted by name.
  std::vector<Survey::Entry> files;
  std::set<std::string, std::less<>> buildFolders;  ///< Below the root; real.
  std::vector<std::string> notices;
  std::int64_t moment = 0;  ///< Just before the stamps were taken.

  /// Whether a file with this real path is the project's, once the compiler reads it.
  bool owns(std::string_view path) const;
};

ProjectTree walkProject(const std::string& root, const std::vector<std::string>& buildFolders,
                        const Overlays& overlays);

}  // namespace layerlint::scan
