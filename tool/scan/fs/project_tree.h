#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "graph/project_snapshot.h"
#include "scan/settings.h"
#include "support/files.h"
#include "support/location.h"
#include "support/watched_file.h"

namespace layerlint::scan {

/// What lies under the root.
struct ProjectTree {
  std::string root;
  /// Those with a C, C++, CUDA or Objective-C extension, but for hidden and git-ignored ones and
  /// those in build folders. Sorted by name.
  std::vector<ProjectSnapshot::Entry> files;
  std::vector<std::string> unsavedFiles;  ///< Those of them that only an editor has.
  std::vector<std::string> otherSources;  ///< The same for those of isOtherSource, in no order.
  std::set<std::string, std::less<>> buildFolders;  ///< Below the root; real.
  /// The symlinks that lead out of the root: the name of each, and its real path.
  std::vector<std::pair<std::string, std::string>> exits;
  std::vector<Diagnostic> gaps;  ///< The folders that cannot be read. See Graph::gaps.
  std::vector<std::string> notices;

  /// The folders and .gitignore files that the list of files depends on.
  std::vector<WatchedFile> watched;
  std::int64_t listedAt = 0;

  /// Whether `files` has the file with this real path.
  bool lists(std::string_view path) const;
  /// Whether a file with this real path is the project's, once the compiler reads it.
  bool owns(std::string_view path) const;
};

/// Takes the list of files from `earlier`, which may be empty, where that still holds.
ProjectTree walkProject(const Settings& settings, const Overlays& overlays, ProjectTree earlier);

}  // namespace layerlint::scan
