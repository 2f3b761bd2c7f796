#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "diff/diff.h"
#include "diff/graph_pair.h"
#include "pipeline/git_base.h"
#include "pipeline/pipeline.h"

namespace layerlint {

/// Takes a branch and its base through one pipeline, with the branch's rules and commands. Call
/// loadBranch(), then checkBranch() if findings are wanted, and only then what needs the base: a
/// check that parses must follow its own scan. All methods throw Error.
class BranchComparison {
 public:
  BranchComparison(const BaseRequest& request, Pipeline& pipeline, const Rules& rules,
                   Monitor& monitor);

  const GitBase& git() const { return git_; }
  /// Returns the notices since the last call.
  std::vector<std::string> takeNotices() { return git_.takeNotices(); }

  ProjectGraph loadBranch() { return git_.loadBranch(pipeline_, monitor_); }

  /// As Pipeline::check, but only the files that lead to a changed one are parsed.
  CheckResult checkBranch(const ProjectGraph& branch, std::vector<bool> selected = {});

  /// Scans the base on the first call.
  const ProjectGraph& base(const Graph& branch);
  diff::GraphPair graphsWith(const Graph& branch);
  diff::FindingChanges compareFindings(const diff::GraphPair& graphs,
                                       const std::vector<Finding>& findings);

  /// checkBranch(), without the findings that the base has too. Suppressed findings and gaps stay.
  /// If nothing else is found, the base is not scanned.
  CheckResult findNew(const ProjectGraph& branch, std::vector<bool> selected);
  /// How many the last findNew() has left out.
  std::size_t oldFindings() const { return oldFindings_; }

  std::vector<diff::SettingChange> settingChanges() const;
  diff::Rebuild rebuild(const diff::GraphPair& graphs, const ProjectGraph& branch) const;

  /// Whether the branch renames files and changes the rules too, as it must where they name a
  /// folder that moves. The branch's rules then miss the base's files.
  bool mayRenameInRules() const;

 private:
  /// The base's findings that only its own rules give.
  std::vector<Finding> findFormerFindings() const;
  /// Adds to `formerFindings_` those of another parent of the merge that is staged.
  void addFindingsOfParent(const std::string& commit, const Graph& branch);
  CheckResult checkSide(const ProjectGraph& side, Mistakes mistakes, std::vector<bool> selected);

  Pipeline& pipeline_;
  const Rules& rules_;
  Monitor& monitor_;
  std::string baseline_;               ///< Real, or empty.
  std::vector<std::string> settings_;  ///< The rules files and the baseline.
  GitBase git_;
  std::optional<Rules> baseRules_;  ///< Only if they differ.
  std::optional<ProjectGraph> base_;
  std::optional<std::vector<Finding>> baseFindings_;
  std::vector<Finding> formerFindings_;
  std::size_t oldFindings_ = 0;
};

}  // namespace layerlint
