#include "cli/console.h"
#include "cli/exploration.h"
#include "explore/formats.h"

namespace layerlint::cli {
namespace {

class CostCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.insert(
        flags.end(),
        {{"--top", "N", "The length of each list; 0 for all (default: 20)", &top_},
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
    writeResult(output_, format_ == "json" ? explore::renderCostsAsJson(graph, costs)
                                           : explore::renderCostsAsText(
                                                 graph, costs, absolutePaths_ ? "" : graph.root));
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
  std::vector<std::string> sets_;
};

}  // namespace

std::unique_ptr<Subcommand> makeCostCommand() {
  return std::make_unique<CostCommand>();
}

}  // namespace layerlint::cli
