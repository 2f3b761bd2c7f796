#include "pipeline/branch_comparison.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "diff/finding_changes.h"
#include "diff/rebuild.h"
#include "diff/setting_changes.h"
#include "report/baseline.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::vector<std::string> withBaseline(std::vector<std::string> files, const std::string& baseline) {
  if (!baseline.empty()) files.push_back(baseline);
  return files;
}

GitBase timedGitBase(const BaseRequest& request, const Workspace& workspace,
                     const std::vector<std::string>& settings, Monitor& monitor) {
  const Monitor::Step step(monitor, "asking git for the base");
  return {request, workspace, settings};
}

}  // namespace

BranchComparison::BranchComparison(const BaseRequest& request, Pipeline& pipeline,
                                   const Rules& rules, Monitor& monitor)
    : pipeline_(pipeline),
      rules_(rules),
      monitor_(monitor),
      baseline_(pipeline.options().baseline.empty() ? ""
                                                    : resolvedPath(pipeline.options().baseline)),
      settings_(withBaseline(rules.sources, baseline_)),
      git_(timedGitBase(request, pipeline.workspace(), settings_, monitor)),
      baseRules_(diff::changedRulesOfBase(git_.changes(), git_.baseOverlays(), rules,
                                          pipeline.workspace().root)) {}

CheckResult BranchComparison::checkSide(const ProjectGraph& side, Mistakes mistakes,
                                        std::vector<bool> selected) {
  const Graph& graph = side.graph;
  const std::vector<bool> affected = diff::filesLeadingTo(graph, git_.changes());
  if (selected.empty()) selected = affected;
  CheckResult result = pipeline_.check(side, rules_, monitor_, mistakes, std::move(selected));
  // What a parse says of any other file is the same on both sides, and one may not have it.
  const auto isAffected = [&](FileId file) { return file != kNone && affected[file]; };
  std::erase_if(result.findings, [&](const Finding& finding) {
    return !finding.isGap && checkHas(finding.rule, &BuiltinCheck::needsParse) &&
           !isAffected(graph.findPath(finding.location.path)) &&
           !isAffected(graph.findProjectFile(finding.identity.subject));
  });
  return result;
}

CheckResult BranchComparison::checkBranch(const ProjectGraph& branch, std::vector<bool> selected) {
  return checkSide(branch, Mistakes::Throw, std::move(selected));
}

const ProjectGraph& BranchComparison::base(const Graph& branch) {
  if (!base_) base_ = git_.loadBase(pipeline_, branch, monitor_);
  return *base_;
}

diff::GraphPair BranchComparison::graphsWith(const Graph& branch) {
  const Graph& before = base(branch).graph;
  const Monitor::Step step(monitor_, "comparing the graphs");
  return {before, branch, git_.changes()};
}

bool BranchComparison::mayRenameInRules() const {
  return baseRules_ && std::ranges::any_of(git_.changes(), &diff::FileChange::isRename);
}

std::vector<Finding> BranchComparison::findFormerFindings() const {
  Rules rules = *baseRules_;
  for (const std::string& check : rules.enabledChecks(&BuiltinCheck::needsParse)) {
    rules.checks[check] = {};
  }
  std::vector<Finding> former =
      runChecks(base_->graph, rules, base_->targets, true, Mistakes::Overlook).findings;
  const auto keyOf = [](const Finding& finding) {
    const Identity& identity = finding.identity;
    return std::tie(finding.rule, identity.subject, identity.object, identity.members);
  };
  std::set<decltype(keyOf(Finding()))> known;
  for (const Finding& finding : *baseFindings_) known.insert(keyOf(finding));
  std::erase_if(former, [&](const Finding& finding) { return known.contains(keyOf(finding)); });
  return former;
}

void BranchComparison::addFindingsOfParent(const std::string& commit, const Graph& branch) {
  GitBase parent({commit, true}, pipeline_.workspace(), settings_);
  const ProjectGraph project = parent.loadBase(pipeline_, branch, monitor_);
  const auto keyOf = [](const Finding& finding) {
    const Identity& identity = finding.identity;
    return std::tie(finding.rule, finding.inactive, finding.suppression, identity.subject,
                    identity.object, identity.members, identity.amount, identity.edges);
  };
  // One that both parents have must not excuse a second copy of its line.
  std::multiset<decltype(keyOf(Finding()))> known;
  for (const Finding& finding : *baseFindings_) known.insert(keyOf(finding));
  CheckResult checked = checkSide(project, Mistakes::Overlook, {});
  for (Finding& finding : checked.findings) {
    if (!known.extract(keyOf(finding)).empty()) continue;
    finding.scc = nullptr;  // It names includes by their ids in the parent's graph.
    formerFindings_.push_back(std::move(finding));
  }
}

diff::FindingChanges BranchComparison::compareFindings(const diff::GraphPair& graphs,
                                                       const std::vector<Finding>& findings) {
  // A layer that the branch adds has no files in the base, which is no mistake.
  if (!baseFindings_) {
    baseFindings_ = checkSide(*base_, Mistakes::Overlook, {}).findings;
    if (mayRenameInRules()) formerFindings_ = findFormerFindings();
    for (const std::string& commit : git_.otherParents()) {
      addFindingsOfParent(commit, graphs.after.graph);
    }
  }
  const Monitor::Step step(monitor_, "comparing the findings");
  return diff::compareFindings(graphs, *baseFindings_, formerFindings_, findings);
}

CheckResult BranchComparison::findNew(const ProjectGraph& branch, std::vector<bool> selected) {
  CheckResult result = checkBranch(branch, std::move(selected));
  std::vector<Finding>& findings = result.findings;
  oldFindings_ = 0;
  if (std::ranges::none_of(findings, isRecordable)) return result;
  diff::FindingChanges changes = compareFindings(graphsWith(branch.graph), findings);
  oldFindings_ = changes.old;
  std::erase_if(findings, isRecordable);
  for (diff::ChangedFinding& added : changes.added) findings.push_back(std::move(added.finding));
  sortFindings(findings);
  return result;
}

std::vector<diff::SettingChange> BranchComparison::settingChanges() const {
  return diff::findSettingChanges(git_.changes(), git_.baseOverlays(), baseRules_, rules_,
                                  baseline_);
}

diff::Rebuild BranchComparison::rebuild(const diff::GraphPair& graphs,
                                        const ProjectGraph& branch) const {
  const Monitor::Step step(monitor_, "finding what is rebuilt");
  const auto isGenerated = [&](const File& file) {
    if (file.isProject()) {
      // The snapshot has all sources and headers but those that git ignores.
      return (isHeaderPath(file.name) || isSourcePath(file.name)) &&
             !std::ranges::binary_search(branch.snapshot.files, file.name, {},
                                         &ProjectSnapshot::Entry::name);
    }
    return file.path.find("/CMakeFiles/") == npos &&
           std::ranges::any_of(pipeline_.workspace().buildFolders, [&](const std::string& build) {
             return isWithin(file.path, build);
           });
  };
  const auto filesThatName = [&](const std::vector<std::string>& names) {
    return git_.repository().filesWithWords(names);
  };
  return diff::findRebuild(graphs,
                           {git_.changes(), settings_, branch.targets, isGenerated, filesThatName});
}

}  // namespace layerlint
