#include "check/run_checks.h"

#include <algorithm>
#include <memory>
#include <set>
#include <tuple>

#include "check/check_functions.h"
#include "check/check_keys.h"
#include "check/cycle_findings.h"
#include "check/participants.h"
#include "check/rules/rule_run.h"
#include "graph/symbol_index.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The check whose severity and `files` apply to what a rule could not check.
constexpr std::string_view kGapCheck = "incomplete-scan";

Unjudged unjudgedIn(const Graph& graph, const Rules& rules, const std::vector<bool>& selected) {
  auto unselected = std::make_shared<PathSet>();
  auto unindexed = std::make_shared<PathSet>();
  const bool parses = !rules.enabledChecks(&BuiltinCheck::needsParse).empty();
  const bool indexes = !rules.enabledChecks(&BuiltinCheck::needsSymbols).empty();
  for (FileId id = 0; parses && id < graph.files().size(); ++id) {
    if (!selected.empty() && !selected[id]) unselected->insert(graph.file(id).name);
    const FileSymbols* symbols = graph.symbols != nullptr ? &graph.symbols->files[id] : nullptr;
    if (indexes && (symbols == nullptr || symbols->state != FileSymbols::State::Indexed)) {
      unindexed->insert(graph.file(id).name);
    }
  }
  return [=](std::string_view check, const std::string& file) {
    return (checkHas(check, &BuiltinCheck::needsParse) && unselected->contains(file)) ||
           (checkHas(check, &BuiltinCheck::needsSymbols) && unindexed->contains(file));
  };
}

class CheckRun {
 public:
  CheckRun(const Graph& graph, const Rules& rules, const Targets& targets, bool scanned,
           std::vector<bool> selected)
      : graph_(graph),
        rules_(rules),
        sets_(graph, rules, targets),
        context_{graph, rules, targets, sets_, scanned, sets_.excluded(), std::move(selected)},
        comments_(context_) {}

  CheckResult run(Mistakes mistakes) {
    // An inherited layer has to match only where a rule uses it.
    for (const Layer& layer : rules_.layers) {
      if (!layer.inherited) sets_.of(layer.files);
    }
    for (const auto& [name, setting] : rules_.checks) {
      if (setting.files && isOn(name)) sets_.of(*setting.files);
    }
    if (!rules_.owners.empty()) sets_.ownership();
    verifyCheckKeys(context_);
    runRules();
    if (mistakes == Mistakes::Throw) sets_.throwProblems();
    noteChecksWithoutFiles();
    result_.isUnjudged = unjudgedIn(graph_, rules_, context_.selected);

    for (const BuiltinCheck& check : builtinChecks()) {
      if (!check.checksSuppressions) runCheck(check);
    }
    for (const BuiltinCheck& check : builtinChecks()) {
      if (check.checksSuppressions) checkSuppressions(check);
    }
    result_.notices.insert(result_.notices.end(), context_.notices.begin(), context_.notices.end());
    touchIncludedFiles(context_, result_.findings);
    touchEarlierFiles(context_, result_.findings);

    sortFindings(result_.findings);
    std::set<std::string> reported;
    std::erase_if(result_.notices,
                  [&](const std::string& text) { return !reported.insert(text).second; });
    return std::move(result_);
  }

 private:
  bool isOn(std::string_view check) const { return rules_.severityOf(check) != Severity::Off; }

  void runCheck(const BuiltinCheck& check) {
    if (isOn(check.name) && (context_.scanned || !check.needsScan)) {
      add(check.name, functionOf(check)(context_));
    }
  }

  void runRules() {
    RuleContext ruleContext(context_, sets_, comments_);
    for (const Rule& rule : rules_.rules) {
      if (rule.severity == Severity::Off) continue;
      RuleRun run(ruleContext, rule);
      std::visit([&](const auto& kind) { check(kind, run); }, rule.kind);
      run.finish();
      if (run.isComplete()) hasRun_.insert(rule.name);
    }
    result_ = {std::move(ruleContext.findings), sets_.notices()};
    result_.notices.insert(result_.notices.end(), ruleContext.notices.begin(),
                           ruleContext.notices.end());
    unusedExceptions_ = std::move(ruleContext.unusedExceptions);
    if (!ruleContext.gaps.empty()) add(kGapCheck, std::move(ruleContext.gaps));
  }

  /// A check with no files would always pass, so it gets a notice. RuleRun::finish does the same
  /// for rules.
  void noteChecksWithoutFiles() {
    const auto isReportable = [&](FileId file) { return !context_.excluded[file]; };
    for (const auto& [name, setting] : rules_.checks) {
      if (!setting.files || !isOn(name)) continue;
      const std::vector<FileId>& files = sets_.of(*setting.files).files;
      if (std::ranges::any_of(files, isReportable)) continue;
      result_.notices.push_back(
          concat("the check '", name, "' checks nothing: ",
                 files.empty() ? "its 'files' is empty" : "'exclude' covers all of its 'files'"));
    }
    bool hasFiles = false;
    for (FileId file = 0; file < graph_.files().size(); ++file) {
      if (!graph_.file(file).isProject()) continue;
      if (isReportable(file)) return;
      hasFiles = true;
    }
    if (hasFiles) result_.notices.emplace_back("nothing is checked: 'exclude' covers every file");
  }

  /// Whether `exclude` or `files` rules out a gap whose path is not in the graph: a source that
  /// does not exist yet, or an unreadable folder. A gap in a database or in Doxygen's output is
  /// never ruled out.
  bool isGapExcluded(std::string_view path, const SetExpression* files) const {
    if (!path.ends_with('/') && !isSourcePath(path) && !isHeaderPath(path)) return false;
    return sets_.wouldName(rules_.exclude, path, FileSets::Certainty::Surely) ||
           (files != nullptr && !sets_.wouldName(*files, path, FileSets::Certainty::Perhaps));
  }

  void add(std::string_view check, std::vector<Finding> findings) {
    hasRun_.insert(check);
    const auto setting = rules_.checks.find(check);
    const SetExpression* files =
        setting != rules_.checks.end() && setting->second.files ? &*setting->second.files : nullptr;
    const FileSet* only = files != nullptr ? &sets_.of(*files) : nullptr;
    for (Finding& finding : findings) {
      const std::string& path = finding.location.path;
      const FileId file = path.empty() ? kNone : graph_.findPath(path);
      if (file != kNone && (context_.excluded[file] || (only && !only->contains(file)))) continue;
      if (file == kNone && finding.isGap && isGapExcluded(path, files)) continue;
      const Severity severity = setting != rules_.checks.end() ? severityIn(file, setting->second)
                                                               : rules_.severityOf(check);
      finding.rule = check;
      finding.severity = finding.inactive ? std::min(severity, rules_.inactive) : severity;
      if (!path.empty() && std::ranges::find(finding.touched, path) == finding.touched.end()) {
        finding.touched.push_back(path);
      }
      if (!finding.isGap && comments_.anyFor(check)) applyComments(finding);
      for (const auto& outer : outerSccsOf(finding)) {
        outer->rule = check;
        outer->severity = std::min(severity, rules_.inactive);
        if (comments_.anyFor(check)) applyComments(*outer);
      }
      if (finding.severity == Severity::Off || finding.isUndecided) continue;
      result_.findings.push_back(std::move(finding));
    }
  }

  Severity severityIn(FileId file, const CheckSetting& setting) {
    if (setting.scopes.empty()) return setting.severity;
    if (file == kNone) return setting.scopes.front().severity;
    Severity highest = Severity::Off;
    for (const auto& [severity, files] : setting.scopes) {
      if (severity > highest && (!files || sets_.of(*files).contains(file))) highest = severity;
    }
    return highest;
  }

  /// An allow comment on any line of a finding's chain suppresses the finding.
  void applyComments(Finding& finding) {
    const auto tryAt = [&](const Location& location) {
      const Suppression* suppression =
          comments_.use(finding.rule, graph_.findPath(location.path), location.position.line);
      if (suppression != nullptr) suppression->suppress(finding);
    };
    tryAt(finding.location);
    for (const Note& note : finding.notes) {
      if (note.isPartOfFault()) tryAt(note.location);
    }
    if (finding.scc != nullptr && finding.suppression == SuppressionKind::None)
      suppressEdges(finding);
  }

  /// A baseline may move an SCC's finding to any of its lines, so an allow comment on such a line
  /// removes that edge from the finding's identity.
  void suppressEdges(Finding& finding) {
    for (const StronglyConnectedComponent& part : finding.scc->scc.parts) {
      for (const Arc& arc : part.arcs) {
        const Include& include = graph_.include(arc.id);
        const std::uint32_t line = graph_.locationOf(include).position.line;
        if (comments_.use(finding.rule, include.from, line) == nullptr) continue;
        std::erase(finding.identity.edges, finding.scc->edgeOf(arc));
      }
    }
  }

  void checkSuppressions(const BuiltinCheck& check) {
    // A malformed comment is an error even while the check is off.
    for (const Finding& finding : comments_.malformed()) {
      result_.findings.emplace_back(finding).rule = check.name;
    }
    std::vector<const Suppression*> unused = comments_.unused();
    std::erase_if(unused, [&](const Suppression* suppression) {
      return !hasRun_.contains(suppression->rule) ||
             result_.isUnjudged(suppression->rule,
                                std::string(pathFrom(graph_.root, suppression->location.path)));
    });
    for (const Suppression& suppression : unusedExceptions_) unused.push_back(&suppression);
    context_.unusedSuppressions = std::move(unused);
    runCheck(check);
  }

  const Graph& graph_;
  const Rules& rules_;
  FileSets sets_;
  CheckContext context_;
  AllowComments comments_;
  std::set<std::string_view> hasRun_;
  std::vector<Suppression> unusedExceptions_;
  CheckResult result_;
};

}  // namespace

void sortFindings(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    return std::tie(finding.location.path, finding.location.position, finding.rule, finding.message,
                    finding.identity.object, finding.identity.members, finding.suppression);
  });
}

std::size_t CheckResult::countedIncludes() const {
  std::size_t count = 0;
  for (const Finding& finding : onlyCounted) count += finding.countedIncludes;
  return count;
}

CheckResult runChecks(const Graph& graph, const Rules& rules, const Targets& targets, bool scanned,
                      Mistakes mistakes, std::vector<bool> selected) {
  return CheckRun(graph, rules, targets, scanned, std::move(selected)).run(mistakes);
}

}  // namespace layerlint
