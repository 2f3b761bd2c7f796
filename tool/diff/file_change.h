#pragma once

#include <string>
#include <string_view>

namespace layerlint::diff {

/// A file that a branch adds, deletes, renames or edits. The paths are absolute.
struct FileChange {
  std::string before;  ///< Empty if the file is added.
  std::string after;   ///< Empty if it is deleted.

  const std::string& path() const { return after.empty() ? before : after; }
  bool isRename() const { return !before.empty() && !after.empty() && before != after; }

  std::string_view kindName() const {
    if (before.empty()) return "added";
    if (after.empty()) return "deleted";
    return before == after ? "changed" : "renamed";
  }
};

}  // namespace layerlint::diff
