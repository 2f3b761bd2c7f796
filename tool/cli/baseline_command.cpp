#include <algorithm>
#include <iterator>
#include <utility>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/ignored_flags.h"
#include "pipeline/pipeline.h"
#include "pipeline/settings.h"
#include "report/baseline.h"
#include "report/baseline_renames.h"
#include "support/streams.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

/// An incomplete run would drop the findings that it missed, as if they were fixed.
void refuseIncompleteRun(const std::vector<Finding>& findings, const std::string& path) {
  std::vector<Diagnostic> problems;
  for (const Finding& finding : findings) {
    if (finding.isGap && finding.severity == Severity::Error) {
      problems.push_back({finding.location, concat(finding.message, " [", finding.rule, ']')});
    }
  }
  if (problems.empty()) return;
  problems.push_back({.message = concat("the check is incomplete, so '", path,
                                        "' was not written; mend the errors above first")});
  throw Error(std::move(problems));
}

class BaselineCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    flags.push_back({"--prune", "",
                     "Only drop what is fixed, and follow moved files; never accept more",
                     &prune_});
    ignored_.addTo(flags);
    return flags;
  }

  int run() override {
    const Workspace workspace = findWorkspace(options_, RulesFile::Required);
    const Rules rules = loadRules(workspace.rulesFile, {}, workspace.root);
    const std::string path = withSettings(options_, workspace).baseline;
    options_.noBaseline = true;  // The pipeline must hide nothing.
    if (path.empty()) {
      throw Error(concat("name the file to write, as in 'layerlint baseline ",
                         prune_ ? "--prune " : "",
                         "--baseline layerlint.baseline', or under 'settings' in the rules file"));
    }
    // Loaded even when it will be replaced, so that a file that is no valid baseline is left
    // intact.
    const bool hasContents = !isStream(path) && stampOf(path).size != 0;
    unsigned version = 0;
    const std::vector<BaselineEntry> before =
        prune_ || hasContents ? loadBaseline(path, &version) : std::vector<BaselineEntry>();

    const auto [result, graph] = findAll(workspace, rules);
    const std::vector<Finding>& findings = result.findings;
    refuseIncompleteRun(findings, path);
    std::vector<BaselineEntry> current = withOriginals(before, graph);
    const std::size_t renamed = prune_ ? followRenames(current, findings, graph) : 0;
    const std::vector<BaselineEntry> after =
        prune_ ? pruneBaseline(current, findings, result.isUnjudged) : recordBaseline(findings);
    const std::string text = spellBaseline(after);
    if (version != kBaselineVersion || text != spellBaseline(before)) {
      writeOutput(path, text);
    }

    if (prune_ && version != kBaselineVersion) {
      printStatus(concat("upgraded ", path, " to version ", kBaselineVersion,
                         ", in which each edge of a cycle is an entry"));
    }
    if (renamed != 0) {
      printStatus(
          concat("wrote the new names of moved files in ", counted(renamed, "entry", "entries")));
    }
    const std::size_t recorded = std::ranges::count_if(findings, isRecordable);
    printStatus(prune_ ? concat("pruned ", path, " from ",
                                counted(before.size(), "entry", "entries"), " to ", after.size())
                       : concat("recorded ", counted(recorded, "finding"), " in ", path));
    return kPassed;
  }

 private:
  std::pair<CheckResult, Graph> findAll(const Workspace& workspace, const Rules& rules) const {
    ProgressLine progress;
    Pipeline pipeline(options_, workspace);
    pipeline.setRules(rules, Pipeline::Excluded::Skip);
    ProjectGraph projectGraph = pipeline.loadGraph(progress.monitor());
    CheckResult checkResult = pipeline.check(projectGraph, rules, progress.monitor());
    progress.clear();
    printNotices(projectGraph.notices);
    printNotices(checkResult.notices);
    // Findings that are only counted are never recorded, but must not be pruned as fixed.
    if (prune_)
      std::ranges::move(checkResult.onlyCounted, std::back_inserter(checkResult.findings));
    return {std::move(checkResult), std::move(projectGraph.graph)};
  }

  Options options_;
  bool prune_ = false;
  IgnoredFlags ignored_;
};

}  // namespace

std::unique_ptr<Subcommand> makeBaselineCommand() {
  return std::make_unique<BaselineCommand>();
}

}  // namespace layerlint::cli
