#pragma once

#include <string>
#include <vector>

#include "support/files.h"
#include "support/watched_file.h"

namespace layerlint {

/// What is known of a project before its includes are: all that Doxygen needs to start.
struct ProjectSnapshot {
  struct Entry {
    std::string name;  ///< From the root.
    WatchedStamp stamp;
    bool isExcluded = false;  ///< It matters only if a file that is checked leads to it.
  };

  /// Absolute and real.
  std::string root;
  /// The project files that their extension or a compile command shows, sorted by name.
  std::vector<Entry> files;
  /// The include folders that the commands name, real, in the order of first use. Some may be
  /// build folders or lie outside the root.
  std::vector<std::string> includeFolders;
  /// The -D macros that all commands share, as "NAME=value" or "NAME(a)=value".
  std::vector<std::string> sharedMacros;
  /// The compilers' own macros that all commands share, in the same form.
  std::vector<std::string> predefinedMacros;
  /// The -D macros that only some commands have, in the same form, sorted.
  std::vector<std::string> otherMacros;
  /// Empty unless the snapshot is that of a git revision.
  Overlays revision;
};

}  // namespace layerlint
