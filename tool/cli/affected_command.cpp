#include "cli/console.h"
#include "cli/exploration.h"
#include "cli/outputs.h"
#include "pipeline/branch_comparison.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

class AffectedCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.insert(
        flags.end(),
        {{"--since", "BASE",
          "A git revision; its merge base with HEAD counts (default: the remote's default branch)",
          &since_},
         {"--staged", "", "Look at what is staged, not the work tree; BASE is then HEAD by default",
          &staged_},
         {"--targets", "", "List the CMake targets that are compiled or linked again", &targets_},
         {"-z,--null", "", "End each name with a null byte, for 'xargs -0'", &null_},
         {"-o,--output", "FILE", "Write there instead of to standard output", &output_},
         {"--absolute-paths", "", "Print absolute paths, not paths from the root",
          &absolutePaths_}});
    return flags;
  }

  int run() override {
    // Doxygen adds only includes that no command takes.
    options_.doxygen = {options_.noScan ? "run" : "off"};
    return runInWorkspace(options_, [&](const Workspace& workspace) { return list(workspace); });
  }

 private:
  int list(const Workspace& workspace) const {
    ProgressLine progress;
    const Rules rules = rulesOf(workspace);
    Outputs({.file = output_}).protect(settingsFiles(options_, workspace, rules));
    Pipeline pipeline(options_, workspace);
    pipeline.setRules(rules, Pipeline::Excluded::Skip);
    BranchComparison comparison(baseRequestOf(since_, staged_), pipeline, rules,
                                progress.monitor());
    const ProjectGraph branch = comparison.loadBranch();
    progress.clear();
    // Nobody can say what a source reads if it was not scanned whole.
    reportGapsOf(branch, rules);
    if (branch.graph.commands.empty()) {
      throw Error("only compile commands tell what is rebuilt; name a build with -p");
    }
    if (targets_ && branch.targets.all().empty()) {
      throw Error(
          "the build does not describe its targets; call layerlint_add_target in CMakeLists.txt, "
          "and configure again");
    }
    const diff::Rebuild rebuild = comparison.rebuild(comparison.graphsWith(branch.graph), branch);
    progress.clear();

    std::string text;
    for (const std::string& item : targets_ ? *rebuild.targets : rebuild.sources) {
      const std::string_view name =
          pathFrom(absolutePaths_ ? std::string_view() : workspace.root, item);
      text += null_ ? concat(name, '\0') : concat(printable(name), '\n');
    }
    writeResult(output_, text);
    printNotices(branch.notices);
    printNotices(comparison.takeNotices());
    if (!rebuild.reason.empty()) {
      printNotices({concat("more is listed than reads a changed file, since ", rebuild.reason)});
    }
    return kPassed;
  }

  Options options_;
  std::vector<std::string> since_;
  std::string output_;
  bool staged_ = false;
  bool targets_ = false;
  bool null_ = false;
  bool absolutePaths_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeAffectedCommand() {
  return std::make_unique<AffectedCommand>();
}

}  // namespace layerlint::cli
