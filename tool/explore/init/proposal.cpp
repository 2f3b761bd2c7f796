#include "explore/init/proposal.h"

#include <algorithm>
#include <map>

#include "check/conventions/detect.h"
#include "check/run_checks.h"
#include "config/builtin_checks.h"
#include "config/check_reader.h"
#include "explore/init/draft.h"
#include "explore/init/yaml_text.h"
#include "report/baseline.h"
#include "report/report.h"
#include "support/error.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

/// More would bury the rules.
constexpr std::size_t kMostExceptions = 30;

/// The check's own keys for the convention that most files follow. Empty if there is none.
std::string conventionFor(std::string_view check, const Graph& graph,
                          const std::vector<bool>& excluded) {
  const auto values = detectCheckKeys(check, graph, excluded);
  std::vector<std::string> keys;
  for (const std::string& key : ownKeysOf(check)) {
    const auto value = values.find(key);
    if (value == values.end()) continue;
    std::vector<std::string> items = value->second.items;
    std::ranges::replace(items, std::string(), std::string("."));
    keys.push_back(concat(key, ": ", yamlSet(items)));
  }
  return join(keys, ", ");
}

std::vector<Draft::Check> hygieneChecks(const Graph& graph, const NamedFiles& vendored) {
  std::vector<bool> excluded(graph.files().size());
  for (const FileId file : vendored.files) excluded[file] = true;
  std::vector<Draft::Check> checks;
  for (const BuiltinCheck& check : builtinChecks()) {
    std::string keys = conventionFor(check.name, graph, excluded);
    if (check.inInit == Severity::Off && keys.empty()) continue;
    checks.push_back({.name = std::string(check.name),
                      .severity = check.inInit == Severity::Warning ? "warning" : "error",
                      .keys = std::move(keys)});
  }
  return checks;
}

bool breaksRule(const Finding& finding) {
  return !finding.isGap && findBuiltinCheck(finding.rule) == nullptr;
}

class Proposer {
 public:
  Proposer(const Graph& graph, const Targets& targets, const ProposalRequest& request)
      : graph_(graph),
        targets_(targets),
        request_(request),
        draft_(draftLayers(graph, targets, request.vendored)) {
    draft_.settings = request.settings;
  }

  Proposal propose() {
    if (draft_.tiers.empty()) {
      throw Error(concat("there is no C or C++ file under '", graph_.root,
                         "'; name the project's folder with --root"));
    }
    if (request_.scanned) draft_.checks = hygieneChecks(graph_, draft_.exclude);
    Proposal proposal;
    std::vector<Finding> findings = checkDraft();
    // What one check no longer reports, another may.
    while (setAsideFailingChecks(findings)) findings = checkDraft();
    for (const Finding& finding : findings) {
      if (!breaksRule(finding)) continue;
      ++proposal.againstTheGrain;
      addException(finding);
    }
    proposal.hasExceptions = !needsBaseline();
    if (!proposal.hasExceptions) draft_.exceptions.clear();
    for (const auto& tier : draft_.tiers) proposal.layers += tier.size();
    verify(proposal);
    return proposal;
  }

 private:
  /// What `check` would show.
  std::vector<Finding> checkDraft() const {
    const Rules rules = loadRules(request_.rulesFile, {{request_.rulesFile, renderDraft(draft_)}});
    std::vector<Finding> findings = runChecks(graph_, rules, targets_, request_.scanned).findings;
    std::erase_if(findings,
                  [](const Finding& one) { return !isShown(one) || one.countedIncludes != 0; });
    return findings;
  }

  void addException(const Finding& finding) {
    const Identity& identity = finding.identity;
    const auto termFor = [&](const std::string& name) {
      return termForFile(name, graph_.findProjectFile(name) != kNone);
    };
    // No exception can suppress a finding without a file, such as a malformed allow comment.
    if (identity.subject.empty()) return;
    std::set<std::string>& to = draft_.exceptions[termFor(identity.subject)];
    if (!identity.object.empty()) {
      to.insert(termFor(identity.object));
    } else {  // A map without edges has only the ends.
      for (const std::string& end : identity.members) to.insert(termFor(end));
    }
  }

  bool needsBaseline() const {
    std::size_t count = 0;
    for (const auto& [from, to] : draft_.exceptions) count += to.size();
    using enum ProposalRequest::Baseline;
    return request_.baseline == Always || (request_.baseline == IfMany && count > kMostExceptions);
  }

  /// Makes a comment of each proposed check that has findings. One that is on by default stays on
  /// for the baseline, if there can be one. Returns whether the draft has changed.
  bool setAsideFailingChecks(const std::vector<Finding>& findings) {
    std::map<std::string, std::size_t> counts;
    for (const Finding& finding : findings) {
      const BuiltinCheck* check = findBuiltinCheck(finding.rule);
      // A malformed allow comment is an error under any setting.
      if (check == nullptr || finding.isGap ||
          (check->checksSuppressions && finding.severity == Severity::Error)) {
        continue;
      }
      ++counts[finding.rule];
    }
    bool hasChanged = false;
    for (const auto& [name, count] : counts) {
      const bool turnsOff = request_.baseline == ProposalRequest::Baseline::Never &&
                            findBuiltinCheck(name)->byDefault != Severity::Off;
      auto check = std::ranges::find(draft_.checks, name, &Draft::Check::name);
      if (check == draft_.checks.end()) {
        if (!turnsOff) continue;
        check = draft_.checks.insert(check, {.name = name});
      }
      hasChanged |= check->findings == 0;
      check->findings = count;
      check->isTurnedOff = turnsOff;
    }
    return hasChanged;
  }

  /// Checks the rules that will be written, and records what they find.
  void verify(Proposal& proposal) {
    std::vector<Finding> known;
    std::vector<Diagnostic> problems;
    for (Finding& finding : checkDraft()) {
      Diagnostic diagnostic = {finding.location, concat(finding.message, " [", finding.rule, ']')};
      if (finding.isGap) {
        proposal.gaps.push_back(std::move(diagnostic));
      } else if (finding.severity == Severity::Error && proposal.hasExceptions) {
        problems.push_back(std::move(diagnostic));
      } else {
        if (!breaksRule(finding)) ++proposal.knownByCheck[finding.rule];
        known.push_back(std::move(finding));
      }
    }
    if (!problems.empty()) {
      problems.push_back({.message = "no rules would pass, so none were written; mend the errors "
                                     "above, or have them recorded with --baseline FILE"});
      throw Error(std::move(problems));
    }
    proposal.hasBaseline = request_.baseline != ProposalRequest::Baseline::Never &&
                           (!proposal.hasExceptions || !known.empty());
    if (proposal.hasBaseline) draft_.settings.baseline = request_.baselineName;
    proposal.rules = renderDraft(draft_);
    proposal.baseline = recordBaseline(known);
  }

  const Graph& graph_;
  const Targets& targets_;
  const ProposalRequest& request_;
  Draft draft_;
};

}  // namespace

Proposal propose(const Graph& graph, const Targets& targets, const ProposalRequest& request) {
  return Proposer(graph, targets, request).propose();
}

}  // namespace layerlint::explore
