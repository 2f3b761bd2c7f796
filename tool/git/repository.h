#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/process.h"

namespace layerlint::git {

/// A git repository, in which commands are run that only read.
class Repository {
 public:
  /// `top` is the real path of the work tree. `gitFolder` is for a submodule that has none.
  explicit Repository(std::string top, std::string gitFolder = {})
      : top_(std::move(top)), gitFolder_(std::move(gitFolder)) {}

  /// The repository that tracks `folder`. Throws Error.
  static Repository around(const std::string& folder);

  const std::string& top() const { return top_; }

  /// From now on, use the index that a git hook was given. It is a temporary one during
  /// `git commit -a` or `git commit FILE`.
  void useIndexOfHook() { usesIndexOfHook_ = true; }

  /// The remote's default branch: "origin/main". Throws Error.
  std::string defaultBranch() const;
  /// The ids of the commits that a merge in progress joins with HEAD. Throws Error.
  std::vector<std::string> mergeHeads() const;
  /// The id of the merge base of HEAD and the revision. During a merge, the commit that will end it
  /// takes the place of HEAD. Throws Error.
  std::string mergeBaseWith(const std::string& revision) const;
  /// Empty if the repository has no such commit.
  std::string findCommit(const std::string& revision) const;
  std::string emptyTree() const;

  /// The tracked files that contain one of the words, by their real paths. Throws Error.
  std::vector<std::string> filesWithWords(const std::vector<std::string>& words) const;

  ProcessResult tryRun(std::vector<std::string> arguments, std::string input = {}) const;
  /// Returns the output. Throws Error if the exit code is above `highestExitCode`.
  std::string run(std::vector<std::string> arguments, std::string input = {},
                  int highestExitCode = 0) const;

 private:
  bool isShallow() const;
  /// Empty if there is none, or several of which none is origin.
  std::string remote() const;
  [[noreturn]] void refuseUnknown(const std::string& revision) const;

  std::string top_;
  std::string gitFolder_;
  bool usesIndexOfHook_ = false;
};

/// Without its line end.
std::string firstLineOf(std::string_view output);

}  // namespace layerlint::git
