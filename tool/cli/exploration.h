#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/file_sets.h"
#include "cli/command.h"
#include "pipeline/pipeline.h"

namespace layerlint::cli {

/// A scanned project, for the commands that show the graph rather than check it. Needs no rules
/// file.
class Exploration {
 public:
  enum class Notices { Print, Keep };

  /// Throws Error, also if `output` would replace an input.
  Exploration(const Options& options, const Workspace& workspace, const std::string& output,
              Notices notices = Notices::Print);

  const Pipeline& pipeline() const { return pipeline_; }
  Pipeline& pipeline() { return pipeline_; }
  const ProjectGraph& projectGraph() const { return projectGraph_; }
  const std::vector<std::string>& notices() const { return projectGraph_.notices; }
  const Graph& graph() const { return projectGraph_.graph; }
  const Targets& targets() const { return projectGraph_.targets; }
  const Rules& rules() const { return rules_; }
  FileSets& sets() { return sets_; }
  unsigned jobs() const;

  /// The files that an argument names; see readSetArgument. Sorted. Throws Error if there are none.
  std::vector<FileId> filesOf(const std::string& text);

  /// Throws Error for the mistakes in the rules that only the graph shows. Parses nothing.
  void checkRules() const;

  /// All that `check` would find, with the suppressed findings.
  std::vector<Finding> check();

  /// By FileId: the project's own files, of `names` if there are any.
  std::vector<bool> ownFiles(const std::vector<std::string>& names = {});

  /// Prints the gaps that the rules make warnings, and throws Error for those that are errors.
  void reportGaps() const;

 private:
  Rules rules_;
  Pipeline pipeline_;
  ProjectGraph projectGraph_;
  FileSets sets_;
  /// The findings about gaps, once check() has run.
  std::optional<std::vector<Finding>> gaps_;
};

/// Without a rules file, those of `version: 1` alone. Throws Error.
Rules rulesOf(const Workspace& workspace);

/// As Exploration::reportGaps, for a project that was not checked.
void reportGapsOf(const ProjectGraph& project, Rules rules);

/// Finds the workspace and gives it to `run`. An Error is printed with paths from the root.
int runInWorkspace(const Options& options, const std::function<int(const Workspace&)>& run);

}  // namespace layerlint::cli
