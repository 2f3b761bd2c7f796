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
#include "pipeline/workspace.h"
#include "support/files.h"
#include "support/monitor.h"
#include "targets/targets.h"

namespace layerlint {

namespace scan {
class Scanner;
}  // namespace scan

/// The project's include graph, from the scan and Doxygen, with the files and targets behind it.
struct ProjectGraph {
  ProjectSnapshot snapshot;
  Graph graph;
  Targets targets;
  std::vector<std::string> notices;  ///< For stderr.
};

/// Doxygen's graph, and the project snapshot that it was made from.
struct DoxygenSnapshot;

/// Turns options into findings, for every front end: loadGraph(), then check(). A pipeline keeps
/// the state of its last scan, so that the next loadGraph() redoes only what has changed.
class Pipeline {
 public:
  enum class Doxygen {
    Run,
    Reuse,  ///< Use Doxygen's last graph for unchanged files. Fast enough for a keystroke.
  };

  /// What the scan does with excluded files that nothing leads to. Doxygen never gets them.
  enum class Excluded { Skip, Scan };

  /// Runs Doxygen or reads its output. A job does not refer to the pipeline, so any thread may call
  /// it. Throws Error.
  using DoxygenJob = std::function<std::shared_ptr<const DoxygenSnapshot>(Monitor&)>;

  Pipeline(Options options, Workspace workspace);
  ~Pipeline();

  const Options& options() const { return options_; }
  const Workspace& workspace() const { return workspace_; }
  const scan::Scanner& scanner() const;
  /// Those of setRules().
  const Rules& rules() const;

  /// Sets the rules for later calls of loadGraph(). Until then no file counts as excluded.
  void setRules(const Rules& rules, Excluded excluded);

  /// See Scanner::expectRevision.
  void expectRevision();

  /// Runs the scan and Doxygen in parallel, and merges their graphs. Throws Error.
  ProjectGraph loadGraph(Monitor& monitor, const Overlays& overlays = {},
                         Doxygen doxygen = Doxygen::Run);

  /// Empty under `--doxygen off`.
  DoxygenJob doxygenJobFor(ProjectSnapshot snapshot) const;

  /// Sets the graph that Doxygen::Reuse uses. With null, Doxygen is left out.
  void accept(std::shared_ptr<const DoxygenSnapshot> doxygenSnapshot);

  /// A copy of the graph with Graph::symbols, whether or not a check needs them. `projectGraph`
  /// must come from the last loadGraph(). For `selected`, see CheckContext: other files may be left
  /// unindexed. Appends what could not be parsed to `notices`. Throws Error.
  Graph withSymbols(const ProjectGraph& projectGraph, const Rules& rules, Monitor& monitor,
                    std::vector<std::string>& notices,
                    const std::vector<bool>& selected = {}) const;

  /// Runs the checks and applies the baseline, if the options name one. If a check needs a parse,
  /// `projectGraph` must come from the last loadGraph(). For `selected`, see CheckContext. Throws
  /// Error.
  CheckResult check(const ProjectGraph& projectGraph, const Rules& rules, Monitor& monitor,
                    Mistakes mistakes = Mistakes::Throw, std::vector<bool> selected = {}) const;

 private:
  struct State;

  Options options_;
  Workspace workspace_;
  std::unique_ptr<State> state_;
};

}  // namespace layerlint
