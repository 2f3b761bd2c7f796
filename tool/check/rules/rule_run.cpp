#include "check/rules/rule_run.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "check/chain_findings.h"
#include "check/cycle_findings.h"
#include "check/rules/symbol_uses.h"
#include "support/text.h"

namespace layerlint {

RuleContext::RuleContext(const CheckContext& checkContext, FileSets& sets, AllowComments& comments)
    : checkContext(checkContext), sets(sets), comments(comments), unitView(checkContext.graph) {
  const Graph& graph = checkContext.graph;
  std::vector<Arc> arcs;
  arcs.reserve(graph.includes().size());
  for (IncludeId id = 0; id < graph.includes().size(); ++id) {
    const Include& include = graph.include(id);
    if (isHop(include)) arcs.push_back({include.from, include.to, id});
    if (include.status == EdgeStatus::Reached) mapReaches.push_back(id);
  }
  hops = Digraph(graph.files().size(), arcs);
  hopsBackward = hops.reversed();
}

RuleRun::RuleRun(RuleContext& context, const Rule& rule)
    : context_(context), rule_(rule), hasComments_(context.comments.anyFor(rule.name)) {
  for (const RuleException& exception : rule.exceptions) {
    for (const FileId file : set(exception.from).files) {
      exceptionsFrom_[file].push_back(static_cast<std::uint32_t>(exceptions_.size()));
    }
    exceptions_.push_back(
        {{SuppressionKind::RuleException, rule.name, exception.reason, exception.location},
         &set(exception.to)});
  }
}

bool RuleRun::isReportable(FileId file) const {
  return !context_.checkContext.excluded[file];
}

void RuleRun::reportError(std::string_view problem) {
  if (hasError_) return;
  hasError_ = true;
  context_.sets.addProblem(rule_.location, concat("in the rule '", rule_.name, "', ", problem));
}

void RuleRun::needLines() {
  if (context_.mapReaches.empty()) return;
  context_.notices.push_back(
      concat("the rule '", rule_.name,
             "' needs include lines, so it was not checked on what Doxygen's "
             "maps without edges show"));
}

std::span<const std::uint32_t> RuleRun::exceptionsFrom(FileId file) const {
  const auto found = exceptionsFrom_.find(file);
  if (found == exceptionsFrom_.end()) return {};
  return found->second;
}

const Suppression* RuleRun::suppressionFor(IncludeId id) {
  if (!hasSuppressions()) return nullptr;
  const Include& include = graph().include(id);
  const Suppression* exception = suppressionFor(include.from, include.to);
  const IncludeLine* line = hasComments_ ? graph().lineOf(include) : nullptr;
  const Suppression* comment =
      line != nullptr ? commentAt(include.from, line->position.line) : nullptr;
  return comment != nullptr ? comment : exception;
}

const Suppression* RuleRun::suppressionFor(FileId from, FileId to) {
  const Suppression* first = nullptr;
  for (const std::uint32_t index : exceptionsFrom(from)) {
    Exception& exception = exceptions_[index];
    if (!exception.to->contains(to)) continue;
    exception.suppression.used = true;
    if (first == nullptr) first = &exception.suppression;
  }
  return first;
}

const Suppression* RuleRun::commentAt(FileId file, std::uint32_t line) {
  return hasComments_ ? context_.comments.use(rule_.name, file, line) : nullptr;
}

void RuleRun::report(Finding finding, const Suppression* suppression) {
  const auto label = [&](Finding& found) {
    found.rule = rule_.name;
    found.severity = found.inactive ? std::min(rule_.severity, context_.checkContext.rules.inactive)
                                    : rule_.severity;
    if (!rule_.reason.empty()) {
      found.notes.push_back({Note::Kind::Reason, rule_.location, rule_.reason});
    }
  };
  label(finding);
  if (finding.severity == Severity::Off) return;
  for (const auto& outer : outerSccsOf(finding)) label(*outer);
  if (suppression != nullptr) suppression->suppress(finding);
  findings_.push_back(std::move(finding));
}

void RuleRun::reportInclude(IncludeId id, std::string message) {
  report(findingFor(graph(), chainOf(context_.unitView, id), std::move(message)),
         suppressionFor(id));
}

void RuleRun::finish() {
  if (!couldFailInReportable_ && !hasError_) {
    context_.notices.push_back(concat("the rule '", rule_.name, "' checks nothing: ",
                                      couldFailInExcluded_
                                          ? "'exclude' covers every file that could break it"
                                          : "its sets hold no files that could break it"));
  }
  if (rule_.symbols) isComplete_ = reportUnknownSymbols(std::move(unindexed_), *this);
  // A line may lead to several files, and a file with several captured names is checked for each.
  std::set<Location> active;
  for (const Finding& finding : findings_) {
    if (!finding.inactive && finding.suppression == SuppressionKind::None) {
      active.insert(finding.location);
    }
  }
  std::set<std::tuple<Location, std::string, std::vector<std::string>, SuppressionKind>> reported;
  for (Finding& finding : findings_) {
    const bool hasLine = finding.location.length != 0;
    if (finding.inactive && hasLine && active.contains(finding.location)) continue;
    const Identity& identity = finding.identity;
    if (reported.emplace(finding.location, identity.object, identity.members, finding.suppression)
            .second) {
      context_.findings.push_back(std::move(finding));
    }
  }
  for (const Exception& exception : exceptions_) {
    if (exception.suppression.used || !isComplete_) continue;
    context_.unusedExceptions.push_back(exception.suppression);
  }
}

}  // namespace layerlint
