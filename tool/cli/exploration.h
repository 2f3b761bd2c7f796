#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/file_sets.h"
#include "cli/command.h"
#include "pipeline/pipeline.h"

namespace layerlint::cli {

/// A scanned project for the commands that show it rather than judge it. It needs no rules file.
class Exploration {
 public:
  enum class Notices { Print, Keep };

  /// Throws Error, also if `output` would replace an input.
  Exploration(const Options& options, const Workspace& workspace, const std::string& output,
              Notices notices = Notices::Print);

  const Pipeline& pipeline() const { return pipeline_; }
  const std::vector<std::string>& notices() const { return seen_.notices; }
  const Graph& graph() const { return seen_.graph; }
  const Targets& targets() const { return seen_.targets; }
  const Rules& rules() const { return rules_; }
  FileSets& sets() { return sets_; }
  unsigned jobs() const;

  /// What a user names: a layer, a path from here or from the root, a glob or a <header>. Sorted.
  /// Throws Error if it is no file.
  std::vector<FileId> filesOf(const std::string& text);

  /// All that `check` would find, with the suppressed findings.
  std::vector<Finding> check();

  /// By FileId: the project's own files, of `names` if there are any.
  std::vector<bool> ownFiles(const std::vector<std::string>& names = {});

  /// Says what was not scanned, and throws Error unless the rules allow it.
  void reportGaps() const;

 private:
  std::vector<FileId> filesAt(const std::string& path) const;

  Rules rules_;
  Pipeline pipeline_;
  ProjectGraph seen_;
  FileSets sets_;
  /// What the checks made of the gaps, once they have run.
  std::optional<std::vector<Finding>> gaps_;
};

/// Finds the workspace and gives it to `run`. An Error is printed with paths from the root.
int runInWorkspace(const Options& options, const std::function<int(const Workspace&)>& run);

}  // namespace layerlint::cli
