#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "diff/file_change.h"
#include "git/repository.h"
#include "pipeline/pipeline.h"
#include "pipeline/revision_files.h"

namespace layerlint {

/// What to compare, as the user gave it.
struct BaseRequest {
  /// Default: HEAD with `staged`, and otherwise the remote's default branch.
  std::optional<std::string> revision;
  bool staged = false;  ///< The branch is the index, not the work tree.
};

/// From the values of --since, which is a list so that an empty value differs from none.
inline BaseRequest baseRequestOf(const std::vector<std::string>& since, bool staged) {
  return {since.empty() ? std::nullopt : std::optional(since.back()), staged};
}

/// The two sides of a comparison, as git has them: the base, and the branch that started from it.
class GitBase {
 public:
  /// `settings` are the real paths of the rules files and the baseline. Throws Error.
  GitBase(const BaseRequest& request, const Workspace& workspace,
          const std::vector<std::string>& settings);

  const git::Repository& repository() const { return repository_; }
  const std::string& name() const { return name_; }
  /// Empty before the first commit.
  const std::string& commit() const { return commit_; }
  /// If the base is the first parent of a merge that is staged: the other parents.
  const std::vector<std::string>& otherParents() const { return otherParents_; }
  /// Sorted by FileChange::path.
  const std::vector<diff::FileChange>& changes() const { return changes_; }
  const Overlays& baseOverlays() const { return base_.overlays(); }
  const Overlays& branchOverlays() const { return branch_.overlays(); }
  /// Returns the notices since the last call.
  std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }

  /// These two throw Error.
  ProjectGraph loadBranch(Pipeline& pipeline, Monitor& monitor);
  ProjectGraph loadBase(Pipeline& pipeline, const Graph& branch, Monitor& monitor);

 private:
  void findChanges();
  void findRenames();

  git::Repository repository_;
  std::string name_;
  std::string commit_;
  std::vector<std::string> otherParents_;
  RevisionFiles base_;
  RevisionFiles branch_;
  std::vector<diff::FileChange> changes_;
  std::vector<std::string> notices_;
};

}  // namespace layerlint
