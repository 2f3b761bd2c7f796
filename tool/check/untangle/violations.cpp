#include "check/untangle/violations.h"

#include <algorithm>
#include <map>
#include <utility>
#include <variant>

#include "check/cycle_findings.h"
#include "check/edge_findings.h"
#include "check/file_sets.h"
#include "graph/chains/translation_unit_view.h"
#include "support/sorted.h"

namespace layerlint {
namespace {

class ViolationFinder {
 public:
  ViolationFinder(const Graph& graph, const Rules& rules, const Targets& targets)
      : graph_(graph), rules_(rules), targets_(targets), sets_(graph, rules, targets) {}

  std::vector<Violation> find(std::string_view onlyRule) {
    for (const Finding& finding : edgeFindingsOf(graph_, rules_, targets_)) {
      if (finding.suppression == SuppressionKind::AllowComment) continue;
      if (!onlyRule.empty() && finding.rule != onlyRule) continue;
      if (finding.scc != nullptr) {
        for (const IncludeId id : finding.scc->scc.feedbackArcs) addArc(id, finding);
      } else if (rules_.findRule(finding.rule) != nullptr) {
        addChain(finding);
      }
    }
    if (onlyRule.empty()) addExceptedArcs();

    std::vector<Violation> violations;
    for (auto& [line, violation] : byLine_) {
      if (sets_.excluded()[line.first]) continue;
      sortUnique(violation.rules);
      sortUnique(violation.ends);
      sortUnique(violation.laterHops);
      violations.push_back(std::move(violation));
    }
    return violations;
  }

 private:
  Violation& add(IncludeId id, const std::string& rule) {
    const Include& include = graph_.include(id);
    Violation& violation =
        byLine_.try_emplace({include.from, include.line}, Violation{id}).first->second;
    violation.rules.push_back(rule);
    return violation;
  }

  void addChain(const Finding& finding) {
    const IncludeId first = firstHopOf(graph_, finding);
    if (first == kNone) return;
    Violation& violation = add(first, finding.rule);
    for (const IncludeId id : hopsToEnds(graph_, first, finding)) {
      const FileId to = graph_.include(id).to;
      if (isEndOf(graph_, finding, to)) violation.ends.push_back(to);
      if (id != first) violation.laterHops.push_back(id);
    }
  }

  void addArc(IncludeId id, const Finding& finding) {
    if (graph_.include(id).line == kNone) return;
    Violation& violation = add(id, finding.rule);
    violation.ends.push_back(graph_.include(id).to);
    violation.closesCycleOfFiles |= !isAboutPlaces(rules_.findRule(finding.rule));
  }

  static bool isAboutPlaces(const Rule* rule) {
    const auto* acyclic = rule != nullptr ? std::get_if<AcyclicRule>(&rule->kind) : nullptr;
    return acyclic != nullptr &&
           (acyclic->by == AcyclicRule::By::Folder || acyclic->by == AcyclicRule::By::Layer);
  }

  bool isExcepted(IncludeId id, const Rule& rule) {
    const Include& include = graph_.include(id);
    return std::ranges::any_of(rule.exceptions, [&](const RuleException& exception) {
      return sets_.of(exception.from).contains(include.from) &&
             sets_.of(exception.to).contains(include.to);
    });
  }

  /// An exception takes its arcs out of a cycle and leaves no finding, so those rules run again.
  void addExceptedArcs() {
    Rules strict = rules_;
    std::erase_if(strict.rules, [](const Rule& rule) {
      return rule.exceptions.empty() || !std::holds_alternative<AcyclicRule>(rule.kind);
    });
    if (strict.rules.empty()) return;
    for (Rule& rule : strict.rules) rule.exceptions.clear();
    for (const Finding& finding : edgeFindingsOf(graph_, strict, targets_)) {
      const Rule* rule = rules_.findRule(finding.rule);
      if (rule == nullptr || finding.scc == nullptr) continue;
      for (const StronglyConnectedComponent& part : finding.scc->scc.parts) {
        for (const Arc& arc : part.arcs) {
          if (isExcepted(arc.id, *rule)) addArc(arc.id, finding);
        }
      }
    }
  }

  const Graph& graph_;
  const Rules& rules_;
  const Targets& targets_;
  FileSets sets_;
  std::map<std::pair<FileId, std::uint32_t>, Violation> byLine_;
};

}  // namespace

std::vector<Violation> findViolations(const Graph& graph, const Rules& rules,
                                      const Targets& targets, std::string_view onlyRule) {
  return ViolationFinder(graph, rules, targets).find(onlyRule);
}

std::vector<bool> filesAround(const Graph& graph, const std::vector<Violation>& violations) {
  std::vector<bool> isAround(graph.files().size());
  std::vector<FileId> queue;
  const auto visit = [&](IncludeId id) {
    const FileId file = graph.include(id).from;
    if (!isAround[file] && graph.file(file).isProject()) queue.push_back(file);
    isAround[file] = graph.file(file).isProject();
  };
  for (const Violation& violation : violations) {
    visit(violation.include);
    std::ranges::for_each(violation.laterHops, visit);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const IncludeId id : graph.file(queue[next]).includedBy) {
      if (isActive(graph.include(id)) && !graph.include(id).importsModule()) visit(id);
    }
  }
  return isAround;
}

}  // namespace layerlint
