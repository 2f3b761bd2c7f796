#include <llvm/Support/BuryPointer.h>

#include "check/cycle_findings.h"
#include "check/links/missing_links.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/file_filter.h"
#include "cli/outputs.h"
#include "cli/severity_flags.h"
#include "diff/setting_changes.h"
#include "pipeline/branch_comparison.h"
#include "pipeline/parse_step.h"
#include "pipeline/pipeline.h"
#include "pipeline/repairs.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

std::vector<RuleDescription> descriptionsOf(const Rules& rules) {
  std::vector<RuleDescription> descriptions;
  for (const RuleSummary& rule : rules.summaries()) {
    if (rule.severity == Severity::Off) continue;
    descriptions.push_back({rule.name, rule.description.empty() ? rule.name : rule.description,
                            rule.severity, rule.builtIn});
  }
  return descriptions;
}

int exitCodeOf(const FindingCounts& counts) {
  if (counts.gaps != 0) return kCouldNotCheck;
  return counts.errors != 0 ? kFailed : kPassed;
}

void printComparison(BranchComparison& comparison, std::string_view root) {
  printNotices(comparison.takeNotices());
  for (const diff::SettingChange& change : comparison.settingChanges()) {
    printNotices({diff::describe(change, root)});
  }
  if (comparison.oldFindings() == 0) return;
  printNotices({concat("left out ", counted(comparison.oldFindings(), "finding"), " that ",
                       comparison.git().name(), " has too")});
}

class CheckCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    for (Flag& flag : outputFlags(output_)) flags.push_back(std::move(flag));
    flags.insert(
        flags.end(),
        {{"--since", "BASE",
          "Report only the findings that the merge base with this git revision lacks", &since_},
         {"--staged", "", "Check what is staged, and report only what HEAD, or BASE, lacks",
          &staged_},
         {"--fix", "", "Apply the safe fixes, and report what remains", &fix_},
         {"--dry-run", "", "With --fix: change nothing, and print the fixes as a patch", &dryRun_},
         {"--fix-installed", "", "With --fix: also remove includes from installed headers",
          &options_.fixesInstalledHeaders},
         {"--shard", "I/N",
          "Parse only the I-th of N parts of the files, for the checks that parse", &shard_},
         {"--index-dir", "DIR",
          "With --shard, leave that part of the symbol index there; without, join all parts",
          &options_.indexFolder},
         {"--whole-cut", "", "List every include that would have to go to break a cycle group",
          &wholeCut_},
         {"--stats", "", "Say where the time went", &statistics_},
         {"FILES", "FILE", "Report only the findings that these files or folders take part in",
          &files_}});
    severities_.addTo(flags);
    return flags;
  }

  int run() override {
    severities_.validate();
    if (dryRun_ && !fix_) throw Error("--dry-run shows what --fix would do; give both");
    if (dryRun_ && (output_.format != "text" || !output_.reports.empty())) {
      throw Error("--dry-run prints a patch, not findings; drop --format and --report");
    }
    if (fix_ && staged_)
      throw Error("--fix changes the work tree; use '--since HEAD' in place of --staged");
    if (!shard_.empty()) options_.shard = parseShard(shard_);
    const Outputs outputs(output_);
    const FileFilter filter(files_);
    const Workspace workspace = findWorkspace(options_, RulesFile::Required);
    try {
      return check(workspace, filter, outputs);
    } catch (const Error& error) {
      printError(error, output_.absolutePaths ? "" : workspace.root);
      return kCouldNotCheck;
    }
  }

 private:
  int check(const Workspace& workspace, const FileFilter& filter, const Outputs& outputs) const {
    ProgressLine progress;
    const Rules rules = loadRules(workspace.rulesFile, {}, workspace.root);
    const std::vector<std::string> settings = settingsFiles(options_, workspace, rules);
    outputs.protect(settings);

    auto pipeline = std::make_unique<Pipeline>(options_, workspace);
    // A fix must know of every file that it could harm.
    pipeline->setRules(rules, fix_ ? Pipeline::Excluded::Scan : Pipeline::Excluded::Skip);
    std::unique_ptr<BranchComparison> comparison;
    if (staged_ || !since_.empty()) {
      comparison = std::make_unique<BranchComparison>(baseRequestOf(since_, staged_), *pipeline,
                                                      rules, progress.monitor());
    }
    const auto load = [&] {
      return comparison ? comparison->loadBranch() : pipeline->loadGraph(progress.monitor());
    };
    auto projectGraph = std::make_unique<ProjectGraph>(load());
    const auto check = [&](const ProjectGraph& current) {
      std::vector<bool> selected = filter.selectedIn(current.graph);
      CheckResult checkResult = comparison ? comparison->findNew(current, std::move(selected))
                                           : pipeline->check(current, rules, progress.monitor(),
                                                             Mistakes::Throw, std::move(selected));
      filter.apply(checkResult, current.graph, settings);
      return checkResult;
    };
    CheckResult checkResult = check(*projectGraph);
    std::optional<Repairs> repairs;
    // A fix is proved on the pipeline's last scan, which may have been that of the base.
    if (fix_ && comparison) *projectGraph = load();
    if (fix_) repairs.emplace(*pipeline, progress.monitor(), check, *projectGraph, checkResult);
    bool isWritten = true;
    if (fix_ && !dryRun_ && !repairs->empty()) {
      progress.clear();
      isWritten =
          repairs->write([](std::string_view name) { printStatus(concat("changed ", name)); });
      *projectGraph = load();
      checkResult = check(*projectGraph);
    }
    progress.clear();
    for (Finding& finding : checkResult.findings) severities_.apply(finding);
    groupMissingLinks(checkResult.findings);
    if (wholeCut_) {
      for (Finding& finding : checkResult.findings) finding.notes = notesWithWholeCut(finding);
    }

    Report report{std::move(checkResult.findings), coverageOf(projectGraph->graph), workspace.root,
                  rules.path, descriptionsOf(rules)};
    report.coverage.doxygenDisagreements = checkResult.countedIncludes();
    if (comparison) report.overlays = &comparison->git().branchOverlays();
    if (dryRun_) {
      writeResult(output_.file, repairs->patch());
    } else {
      outputs.write(report);
    }
    printNotices(projectGraph->notices);
    printNotices(checkResult.notices);
    if (comparison) printComparison(*comparison, workspace.root);
    if (repairs) {
      printNotices(repairs->notices());
      printStatus(concat(dryRun_ ? "would fix " : "fixed ", repairs->amount()));
    }
    if (statistics_) progress.printStatistics();
    const FindingCounts counts = countFindings(report.findings);
    printStatus(closingLine(counts, report.coverage));
    // The program is about to exit, and freeing a large graph takes time.
    llvm::BuryPointer(std::move(projectGraph));
    llvm::BuryPointer(std::move(comparison));
    llvm::BuryPointer(std::move(pipeline));
    return isWritten ? exitCodeOf(counts) : kCouldNotCheck;
  }

  Options options_;
  OutputOptions output_;
  SeverityFlags severities_;
  std::vector<std::string> files_;
  std::vector<std::string> since_;
  std::string shard_;
  bool staged_ = false;
  bool fix_ = false;
  bool dryRun_ = false;
  bool wholeCut_ = false;
  bool statistics_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeCheckCommand() {
  return std::make_unique<CheckCommand>();
}

}  // namespace layerlint::cli
