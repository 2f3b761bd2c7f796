#include <algorithm>

#include "check/rules/groups.h"
#include "support/text.h"

namespace layerlint {
namespace {

class Requirement {
 public:
  Requirement(const RequireRule& rule, const Group& headers, RuleRun& run)
      : rule_(rule), headers_(headers), run_(run), graph_(run.graph()) {}

  void checkFile(FileId id) {
    const File& file = graph_.file(id);
    if (!file.isProject() || file.text == nullptr || isRequired(id)) return;
    run_.couldFailIn(id);
    if (!run_.isReportable(id)) return;
    // Includes and imports each have a first one, since no macro crosses an import of a module.
    const Include* firstInclude = nullptr;
    const Include* firstImport = nullptr;
    const Include* required = nullptr;
    bool takesAny = false;
    for (const Arc& arc : run_.context().hops.arcsFrom(id)) {
      const Include& include = graph_.include(arc.id);
      if (include.line == kNone) continue;
      // A module declaration has its place by the language's rules.
      if (graph_.lineOf(include)->keyword == IncludeLine::Keyword::Module) continue;
      takesAny |= isActive(include);
      const Include*& earliest = include.isImport() ? firstImport : firstInclude;
      // `module NAME;` must precede every import.
      const bool canMove = graph_.lineOf(include)->keyword != IncludeLine::Keyword::Module;
      if (canMove && (earliest == nullptr || include.line < earliest->line)) earliest = &include;
      if (leadsToRequired(include) && (required == nullptr || isBetter(include, *required))) {
        required = &include;
      }
    }
    const Include* first = required != nullptr && required->isImport() ? firstImport : firstInclude;
    if (required == nullptr) {
      if (!rule_.direct && reachesRequired(id)) return;
      report(id, {.location = {file.path, {1, 1}},
                  .message = concat(file.name, " must include ", headers_.describe(),
                                    rule_.first ? " first" : "")});
    } else if (rule_.first && first != nullptr && first->line < required->line) {
      report(id, {.location = graph_.locationOf(*required),
                  .message = concat(graph_.file(required->to).name, " must be the first ",
                                    required->noun()),
                  .notes = {{.location = graph_.locationOf(*first),
                             .message = concat("this ", first->noun(), " comes before it")}}});
    } else if (takesAny && !isActive(*required)) {
      // A file that takes no include at all is another platform's, and empty here.
      report(id, {.location = graph_.locationOf(*required),
                  .message = concat(file.name, " must include ", headers_.describe(),
                                    ", but does so only in a branch that is not taken (inactive: ",
                                    graph_.conditionOf(*required), ')'),
                  .inactive = true});
    }
  }

 private:
  bool isRequired(FileId file) const { return std::ranges::binary_search(headers_.files, file); }

  bool isBetter(const Include& one, const Include& other) const {
    if (!rule_.first && isActive(one) != isActive(other)) return isActive(one);
    return std::pair(one.line, !isActive(one)) < std::pair(other.line, !isActive(other));
  }

  /// A spelling that is not found, as with borrowed flags, counts if it fits a required header.
  bool leadsToRequired(const Include& include) const {
    if (isRequired(include.to)) return true;
    if (graph_.file(include.to).kind != FileKind::Missing) return false;
    const std::string ending = concat('/', graph_.lineOf(include)->spelling);
    return std::ranges::any_of(
        headers_.files, [&](FileId header) { return graph_.file(header).path.ends_with(ending); });
  }

  bool reachesRequired(FileId file) {
    if (reaching_.empty()) {
      std::vector<Arc> backward;
      for (const Arc& arc : run_.context().hopsBackward.arcs()) {
        // What a module includes does not reach those who import it.
        const Include& hop = graph_.include(arc.id);
        if (isActive(hop) && (!hop.importsModule() || isRequired(hop.to))) backward.push_back(arc);
      }
      for (const Command& command : graph_.commands) {
        for (const FileId forced : command.forcedIncludes) {
          backward.push_back({forced, command.source});
        }
      }
      reaching_ = Digraph(graph_.files().size(), backward)
                      .reachedFrom({headers_.files.begin(), headers_.files.end()});
    }
    return reaching_[file];
  }

  void report(FileId id, Finding finding) {
    const File& file = graph_.file(id);
    finding.touched = {file.path};
    finding.identity.subject = file.name;
    finding.spansIncludes = !rule_.direct;
    const Suppression* suppression = run_.commentAt(id, finding.location.position.line);
    for (const FileId header : headers_.files) {
      const Suppression* exception = run_.suppressionFor(id, header);
      if (suppression == nullptr) suppression = exception;
    }
    run_.report(std::move(finding), suppression);
  }

  const RequireRule& rule_;
  const Group& headers_;
  RuleRun& run_;
  const Graph& graph_;
  std::vector<bool> reaching_;  ///< By FileId.
};

}  // namespace

void check(const RequireRule& rule, RuleRun& run) {
  run.needLines();
  forEachPair(run.set(rule.files), run.set(rule.include),
              [&](const Group& files, const Group& headers) {
                Requirement requirement(rule, headers, run);
                for (const FileId file : files.files) requirement.checkFile(file);
              });
}

}  // namespace layerlint
