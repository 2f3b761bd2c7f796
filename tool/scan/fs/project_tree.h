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

/// The files and folders under the project's root.
struct ProjectTree {
  std::string root;
  /// The files with a C, C++, CUDA or Objective-C extension, except those that are hidden,
  /// git-ignored or in build folders. Sorted by name.
  std::vector<ProjectSnapshot::Entry> files;
  std::vector<std::string> unsavedFiles;            ///< The `files` that exist only as overlays.
  std::vector<std::string> removedFiles;            ///< On disk, but not in the overlays' revision.
  std::vector<std::string> otherSources;            ///< Like `files`, for isOtherSource. Unsorted.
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
  /// Whether a file with this real path counts as a project file if a compiler reads it, even
  /// though `files` may not list it.
  bool owns(std::string_view path) const;
};

/// Lists and stamps the project's files. Reuses the list of `earlier`, which may be empty, if that
/// list is still current.
ProjectTree walkProject(const Settings& settings, const Overlays& overlays, ProjectTree earlier);

}  // namespace layerlint::scan
