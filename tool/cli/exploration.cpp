#include "cli/exploration.h"

#include <algorithm>
#include <iterator>

#include "check/run_checks.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/set_argument.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

Rules checkedRules(const Options& options, const Workspace& workspace, const std::string& output) {
  Rules rules = rulesOf(workspace);
  Outputs({.file = output}).protect(settingsFiles(options, workspace, rules));
  return rules;
}

ProjectGraph loadGraph(Pipeline& pipeline, const Rules& rules) {
  pipeline.setRules(rules, Pipeline::Excluded::Scan);
  ProgressLine progress;
  return pipeline.loadGraph(progress.monitor());
}

void reportGapsAmong(const std::vector<Finding>& findings, std::string_view root) {
  std::vector<Diagnostic> problems;
  for (const Finding& finding : findings) {
    if (!finding.isGap) continue;
    const std::string message = concat(finding.message, " [", finding.rule, ']');
    if (finding.severity == Severity::Error) {
      problems.push_back({finding.location, message});
    } else {
      printStatus(concat("warning: ", pathFrom(root, finding.location.path), ": ", message));
    }
  }
  if (!problems.empty()) throw Error(std::move(problems));
}

}  // namespace

Exploration::Exploration(const Options& options, const Workspace& workspace,
                         const std::string& output, Notices notices)
    : rules_(checkedRules(options, workspace, output)),
      pipeline_(options, workspace),
      projectGraph_(loadGraph(pipeline_, rules_)),
      sets_(projectGraph_.graph, rules_, projectGraph_.targets) {
  if (notices == Notices::Print) printNotices(projectGraph_.notices);
}

unsigned Exploration::jobs() const {
  const unsigned wanted = pipeline_.options().jobs;
  return wanted == 0 ? availableCores() : std::min(wanted, availableCores());
}

std::vector<FileId> Exploration::filesOf(const std::string& text) {
  std::vector<FileId> files;
  for (const auto& [file, term] : readSetArgument(text, graph(), rules_, targets(), sets_)) {
    files.push_back(file);
  }
  return files;
}

void Exploration::checkRules() const {
  Rules rules = rules_;
  for (const BuiltinCheck& check : builtinChecks()) rules.checks[std::string(check.name)] = {};
  runChecks(graph(), rules, targets(), true);
}

std::vector<Finding> Exploration::check() {
  Monitor monitor;
  CheckResult checkResult = pipeline_.check(projectGraph_, rules_, monitor);
  printNotices(checkResult.notices);
  std::ranges::copy_if(checkResult.findings, std::back_inserter(gaps_.emplace()), &Finding::isGap);
  return std::move(checkResult.findings);
}

std::vector<bool> Exploration::ownFiles(const std::vector<std::string>& names) {
  std::vector<bool> own(graph().files().size());
  for (FileId id = 0; names.empty() && id < own.size(); ++id) {
    own[id] = graph().file(id).isProject() && !sets_.excluded()[id];
  }
  for (const std::string& name : names) {
    for (const FileId file : filesOf(name)) own[file] = true;
  }
  return own;
}

void Exploration::reportGaps() const {
  if (!gaps_) return reportGapsOf(projectGraph_, rules_);
  reportGapsAmong(*gaps_, graph().root);
}

Rules rulesOf(const Workspace& workspace) {
  return workspace.rulesFile.empty() ? Rules() : loadRules(workspace.rulesFile, {}, workspace.root);
}

void reportGapsOf(const ProjectGraph& project, Rules rules) {
  if (project.graph.gaps.empty()) return;
  // The checks know which gaps `exclude` and `checks` let pass.
  rules.rules.clear();
  reportGapsAmong(runChecks(project.graph, rules, project.targets, false).findings,
                  project.graph.root);
}

int runInWorkspace(const Options& options, const std::function<int(const Workspace&)>& run) {
  const Workspace workspace = findWorkspace(options, RulesFile::Optional);
  try {
    return run(workspace);
  } catch (const Error& error) {
    printError(error, workspace.root);
    return kCouldNotCheck;
  }
}

}  // namespace layerlint::cli
