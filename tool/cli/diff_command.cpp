#include <llvm/ADT/StringRef.h>
#include <llvm/Support/BuryPointer.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "check/file_sets.h"
#include "check/links/missing_links.h"
#include "cli/console.h"
#include "cli/exploration.h"
#include "cli/outputs.h"
#include "cli/severity_flags.h"
#include "diff/byte_changes.h"
#include "diff/edge_changes.h"
#include "explore/diff_formats.h"
#include "explore/grouping.h"
#include "pipeline/branch_comparison.h"
#include "support/parallel.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

struct DiffFormat {
  std::string_view name;
  std::string (*render)(const diff::Diff&, const Report&);
};

constexpr DiffFormat kDiffFormats[] = {{"text", explore::renderDiffAsText},
                                       {"json", explore::renderDiffAsJson},
                                       {"markdown", explore::renderDiffAsMarkdown}};

double parsePercent(const std::string& text) {
  llvm::StringRef number = text;
  number.consume_back("%");
  double percent = 0;
  if (number.getAsDouble(percent) || !std::isfinite(percent)) {
    throw Error(concat("--max-growth takes a percentage, such as 2 or 0.5, and not '", text, '\''));
  }
  return percent;
}

/// The includes that lack one link are one finding, as in a check.
void groupLinks(std::vector<diff::ChangedFinding>& changes) {
  std::vector<Finding> includes;
  std::erase_if(changes, [&](const diff::ChangedFinding& changed) {
    if (changed.finding.link != nullptr) includes.push_back(changed.finding);
    return changed.finding.link != nullptr;
  });
  groupMissingLinks(includes);
  for (Finding& finding : includes) changes.push_back({std::move(finding)});
}

int exitCodeOf(const diff::Diff& diff) {
  const auto isError = [](const Finding& finding) { return finding.severity == Severity::Error; };
  if (std::ranges::any_of(diff.findings.gaps, isError)) return kCouldNotCheck;
  const bool hasErrors =
      std::ranges::any_of(diff.findings.added, isError, &diff::ChangedFinding::finding);
  return hasErrors || diff.growsTooMuch() ? kFailed : kPassed;
}

class DiffCommand : public Subcommand {
 public:
  std::vector<Flag> flags() override {
    std::vector<Flag> flags = pipelineFlags(options_);
    std::ranges::move(outputFlags(output_, diffFormatNames()), std::back_inserter(flags));
    flags.insert(
        flags.end(),
        {{"--max-growth", "PERCENT", "Fail if the bytes that the build reads grow by more",
          &maxGrowth_},
         {"--by",
          "UNIT",
          "What dependencies join (default: layer, if the rules have layers)",
          &by_,
          {"layer", "folder"}},
         {"--depth", "N", "For folders, cut each path to this many", &depth_},
         {"--staged", "", "Review what is staged, not the work tree; BASE is then HEAD by default",
          &staged_},
         {"--stats", "", "Say where the time went", &statistics_},
         {"BASE", "BASE",
          "A git revision; its merge base with HEAD counts (default: the remote's default branch)",
          &base_}});
    severities_.addTo(flags);
    return flags;
  }

  int run() override {
    severities_.validate();
    if (depth_ != 0 && by_ == "layer") throw Error("--depth counts folders; drop '--by layer'");
    if (base_.size() > 1) {
      throw Error(
          concat("diff compares the work tree with one base; check out the branch, and run "
                 "'layerlint diff ",
                 base_.front(), '\''));
    }
    diff::Diff diff;
    if (!maxGrowth_.empty()) diff.maxGrowth = parsePercent(maxGrowth_.back());
    const Outputs outputs(output_, diffFormatNames());
    return runInWorkspace(
        options_, [&](const Workspace& workspace) { return review(workspace, outputs, diff); });
  }

 private:
  static std::vector<std::string> diffFormatNames() {
    std::vector<std::string> names;
    for (const DiffFormat& format : kDiffFormats) names.emplace_back(format.name);
    return names;
  }

  int review(const Workspace& workspace, const Outputs& outputs, diff::Diff& diff) const {
    ProgressLine progress;
    const Rules rules = rulesOf(workspace);
    outputs.protect(settingsFiles(options_, workspace, rules));
    if (by_ == "layer" && rules.layers.empty()) {
      throw Error("'--by layer' needs a rules file with layers; write one with 'layerlint init'");
    }
    auto pipeline = std::make_unique<Pipeline>(options_, workspace);
    pipeline->setRules(rules, Pipeline::Excluded::Skip);
    auto comparison = std::make_unique<BranchComparison>(baseRequestOf(base_, staged_), *pipeline,
                                                         rules, progress.monitor());
    auto branch = std::make_unique<ProjectGraph>(comparison->loadBranch());
    const CheckResult checked = comparison->checkBranch(*branch);
    compare(*comparison, *branch, rules, checked.findings, progress.monitor(), diff);
    progress.clear();

    Report style = {.root = workspace.root,
                    .rulesFile = rules.path,
                    .overlays = &comparison->git().branchOverlays()};
    outputs.write(style, [&](std::string_view format) {
      return std::ranges::find(kDiffFormats, format, &DiffFormat::name)->render(diff, style);
    });
    printNotices(branch->notices);
    printNotices(checked.notices);
    printNotices(comparison->takeNotices());
    if (statistics_) progress.printStatistics();
    // The program is about to exit, and freeing large graphs takes time.
    llvm::BuryPointer(std::move(branch));
    llvm::BuryPointer(std::move(comparison));
    llvm::BuryPointer(std::move(pipeline));
    return exitCodeOf(diff);
  }

  void compare(BranchComparison& comparison, const ProjectGraph& branch, const Rules& rules,
               const std::vector<Finding>& findings, Monitor& monitor, diff::Diff& diff) const {
    const diff::GraphPair graphs = comparison.graphsWith(branch.graph);
    diff.base = comparison.git().name();
    diff.commit = comparison.git().commit();
    diff.files = comparison.git().changes();
    diff.settings = comparison.settingChanges();
    diff.findings = comparison.compareFindings(graphs, findings);
    for (auto* changes : {&diff.findings.added, &diff.findings.fixed, &diff.findings.suppressed}) {
      for (diff::ChangedFinding& changed : *changes) severities_.apply(changed.finding);
    }
    for (Finding& gap : diff.findings.gaps) severities_.apply(gap);
    groupLinks(diff.findings.added);
    groupLinks(diff.findings.fixed);
    diff.rebuild = comparison.rebuild(graphs, branch);

    const Monitor::Step step(monitor, "comparing dependencies and bytes");
    const bool byLayer = by_ != "folder" && depth_ == 0 && !rules.layers.empty();
    diff::Groups before = groupsOf(comparison.base(branch.graph), rules, byLayer);
    const diff::Groups after = groupsOf(branch, rules, byLayer);
    if (byLayer && comparison.mayRenameInRules()) diff::adoptGroups(graphs.before, after, before);
    diff.groups = byLayer ? "layers" : "folders";
    diff.addedEdges = diff::edgesOnlyIn(after, before);
    diff.removedEdges = diff::edgesOnlyIn(before, after);
    diff.addedIncludes = diff::includesOnlyIn(graphs.after, after.excluded);
    diff.removedIncludes = diff::includesOnlyIn(graphs.before, before.excluded);
    diff.bytes = diff::compareBytes(
        graphs, options_.jobs == 0 ? availableCores() : std::min(options_.jobs, availableCores()));
  }

  diff::Groups groupsOf(const ProjectGraph& side, const Rules& rules, bool byLayer) const {
    FileSets sets(side.graph, rules, side.targets);
    diff::Groups groups = {side.graph, {}, sets.excluded()};
    if (byLayer) {
      groups.names = explore::innermostLayers(side.graph, rules, sets);
      return groups;
    }
    for (const File& file : side.graph.files()) {
      groups.names.push_back(file.isProject() ? explore::folderOf(file, depth_) : "");
    }
    return groups;
  }

  Options options_;
  OutputOptions output_;
  SeverityFlags severities_;
  // Lists, to tell an empty value from none.
  std::vector<std::string> base_;
  std::vector<std::string> maxGrowth_;
  std::string by_;
  unsigned depth_ = 0;
  bool staged_ = false;
  bool statistics_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> makeDiffCommand() {
  return std::make_unique<DiffCommand>();
}

}  // namespace layerlint::cli
