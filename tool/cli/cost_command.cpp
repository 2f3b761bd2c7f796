#include <utility>
#include <vector>

#include "cli/console.h"
#include "cli/exploration.h"
#include "cli/unused_includes.h"
#include "explore/formats.h"

namespace layerlint::cli {
namespace {

/// Only the files of the ranked includes need to be indexed.
explore::UnusedIncludes unusedAmong(const Costs& costs, const Exploration& project, bool isForced) {
  std::vector<bool> selected(project.graph().files().size());
  for (const Cost& cost : costs.includes) selected[project.graph().include(cost.id).from] = true;
  std::vector<std::string> notices;
  explore::UnusedIncludes unused =
      unusedIncludesIn(std::move(selected), project, isForced, notices);
  printNotices(notices);
  return unused;
}

class CostCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.insert(
        flags.end(),
        {{"--top", "N", "The length of each list; 0 for all (default: 20)", &top_},
         {"--unused", "", "Mark the includes that could go, even if unused-include is off",
          &unused_},
         {"--format", "FORMAT", "How to print them (default: text)", &format_, {"text", "json"}},
         {"-o,--output", "FILE", "Write there instead of to standard output", &output_},
         {"--absolute-paths", "", "Print absolute paths, not paths from the root", &absolutePaths_},
         {"SETS", "SET", "Rank only these files, folders, globs or layers, and their includes",
          &sets_}});
    return flags;
  }

  int run() override {
    return runInWorkspace(options_, [&](const Workspace& workspace) { return rank(workspace); });
  }

 private:
  int rank(const Workspace& workspace) const {
    if (options_.noScan) throw Error("costs come from the scan; drop --no-scan");
    Exploration project(options_, workspace, output_);
    const Graph& graph = project.graph();
    const Costs costs = costsOf(graph, project.ownFiles(sets_), top_, project.jobs());
    const explore::UnusedIncludes unused = unusedAmong(costs, project, unused_);
    writeResult(output_, format_ == "json"
                             ? explore::renderCostsAsJson(graph, costs, unused)
                             : explore::renderCostsAsText(
                                   graph, costs, absolutePaths_ ? "" : graph.root, unused));
    if (costsAreEstimates(graph)) {
      printNotices(
          {"these are estimates: with no build, every source file counts as compiled once"});
    }
    project.reportGaps();
    return kPassed;
  }

  Options options_;
  unsigned top_ = 20;
  std::string format_ = "text";
  std::string output_;
  bool absolutePaths_ = false;
  bool unused_ = false;
  std::vector<std::string> sets_;
};

}  // namespace

std::unique_ptr<Subcommand> makeCostCommand() {
  return std::make_unique<CostCommand>();
}

}  // namespace layerlint::cli
