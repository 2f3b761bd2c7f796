#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "check/finding.h"
#include "check/run_checks.h"
#include "config/rules.h"
#include "graph/graph.h"
#include "graph/project_snapshot.h"
#include "pipeline/options.h"
#include "support/files.h"
#include "support/monitor.h"
#include "targets/targets.h"

namespace layerlint {

namespace scan {
class Scanner;
}  // namespace scan

/// Where things are, once the options' defaults are filled in. All paths are absolute and real.
struct Workspace {
  std::string rulesFile;  ///< Empty if there is none and none is needed.
  std::string root;
  std::vector<std::string> databases;           ///< The compile_commands.json files.
  std::vector<std::string> configurationNames;  ///< How each of them was given.
  std::vector<std::string> buildFolders;
  std::string cacheFolder;  ///< Empty if nothing is to be kept.
};

enum class RulesFile { Required, Optional };

/// With no rules file and no --root, the root is the start folder. Throws Error.
Workspace findWorkspace(const Options& options, RulesFile need);

/// The project as the witnesses saw it.
struct ProjectGraph {
  ProjectSnapshot snapshot;
  Graph graph;
  Targets targets;
  std::vector<std::string> notices;  ///< For stderr.
};

/// What Doxygen said, and of which files.
struct DoxygenSnapshot;

/// The one way from options to findings, for every front end. It remembers its last observation,
/// so that the next does only what has changed.
class Pipeline {
 public:
  enum class Doxygen {
    Run,
    Reuse,  ///< Take what it said last of files that are the same: for the path of a keystroke.
  };

  /// What the scan does with excluded files that nothing leads to. Doxygen never gets them.
  enum class Excluded { Skip, Scan };

  /// Consults Doxygen. It needs nothing of the pipeline, so any thread may call it. Throws Error.
  using DoxygenJob = std::function<std::shared_ptr<const DoxygenSnapshot>(Monitor&)>;

  Pipeline(Options options, Workspace workspace);
  ~Pipeline();

  const Options& options() const { return options_; }
  const Workspace& workspace() const { return workspace_; }
  const scan::Scanner& scanner() const;

  /// From now on, observations are for these rules. Until then no file counts as excluded.
  void setRules(const Rules& rules, Excluded excluded);

  /// Scans and consults Doxygen, side by side. Throws Error.
  ProjectGraph loadGraph(Monitor& monitor, const Overlays& overlays = {},
                         Doxygen doxygen = Doxygen::Run);

  /// Empty under `--doxygen off`.
  DoxygenJob doxygenJobFor(ProjectSnapshot snapshot) const;

  /// Sets what Doxygen::Reuse takes. With null it does without Doxygen.
  void accept(std::shared_ptr<const DoxygenSnapshot> doxygenSnapshot);

  /// Runs the checks and applies the baseline, if the options name one. Checks that need a parse
  /// take the observation for the latest. For `selected`, see CheckContext. Throws Error.
  CheckResult check(const ProjectGraph& projectGraph, const Rules& rules, Monitor& monitor,
                    Mistakes mistakes = Mistakes::Throw, std::vector<bool> selected = {}) const;

 private:
  struct Memory;

  Options options_;
  Workspace workspace_;
  std::unique_ptr<Memory> memory_;
};

}  // namespace layerlint
