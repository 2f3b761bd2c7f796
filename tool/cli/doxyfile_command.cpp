#include "cli/command.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "doxygen/settings.h"
#include "pipeline/pipeline.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

class DoxyfileCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.push_back({"-o,--output", "FILE", "Write the settings there, not to stdout", &output_});
    return flags;
  }

  int run() override {
    if (options_.noScan) {
      throw Error("the settings come from the compile commands; leave out --no-scan");
    }
    options_.doxygen = {"off"};
    const Workspace workspace = findWorkspace(options_, RulesFile::Optional);
    // The rules serve only to tell which files they extend.
    const bool needsRules = isRegularFile(output_) && !workspace.rulesFile.empty();
    const Rules rules = needsRules ? loadRules(workspace.rulesFile, {}, workspace.root) : Rules();
    Outputs({.file = output_}).protect(settingsFiles(options_, workspace, rules));
    Pipeline pipeline(options_, workspace);
    ProgressLine progress;
    const ProjectGraph projectGraph = pipeline.loadGraph(progress.monitor());
    progress.clear();
    printNotices(projectGraph.notices);
    const std::string settings =
        doxygen::agreeingSettings(projectGraph.snapshot, projectGraph.graph);
    std::string text;
    for (const std::string_view line : split(settings, '\n')) text += printable(line) + '\n';
    writeResult(output_, text);
    // The settings of a build that was scanned in part may be incomplete.
    if (!projectGraph.graph.gaps.empty()) throw Error(projectGraph.graph.gaps);
    return kPassed;
  }

 private:
  Options options_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Subcommand> makeDoxyfileCommand() {
  return std::make_unique<DoxyfileCommand>();
}

}  // namespace layerlint::cli
