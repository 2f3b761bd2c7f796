#include "cli/unused_includes.h"

#include <algorithm>
#include <set>
#include <utility>

#include "check/edge_findings.h"
#include "check/run_checks.h"
#include "cli/console.h"

namespace layerlint::cli {

explore::UnusedIncludes unusedIncludesIn(std::vector<bool> selected, const Exploration& project,
                                         bool isForced, std::vector<std::string>& notices) {
  Rules rules = project.rules();
  rules.rules.clear();
  for (const BuiltinCheck& check : builtinChecks()) {
    const bool isOn = rules.severityOf(check.name) != Severity::Off;
    if (check.findsUnusedIncludes && isOn) continue;
    rules.checks[std::string(check.name)] = {
        check.findsUnusedIncludes && isForced ? Severity::Warning : Severity::Off};
  }
  if (!rules.needsSymbols()) return std::nullopt;
  std::set<IncludeId> unused;
  if (std::ranges::count(selected, true) == 0) return unused;

  ProgressLine progress;
  const Graph graph = project.pipeline().withSymbols(project.projectGraph(), rules,
                                                     progress.monitor(), notices, selected);
  const CheckResult result =
      runChecks(graph, rules, project.targets(), true, Mistakes::Overlook, std::move(selected));
  progress.clear();
  for (const Finding& finding : result.findings) {
    if (finding.suppression != SuppressionKind::None || finding.isGap) continue;
    for (const IncludeId id : includesAt(graph, finding.location)) unused.insert(id);
  }
  return unused;
}

}  // namespace layerlint::cli
