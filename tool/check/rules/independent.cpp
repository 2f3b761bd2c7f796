#include "check/rules/reach.h"

namespace layerlint {

void check(const IndependentRule& rule, RuleRun& run) {
  Ranking ranking;
  for (const SetExpression& set : rule.sets) addSiblings(run.set(set), 0, ranking.groups);
  if (const FileSet& first = run.set(rule.sets.front());
      rule.sets.size() == 1 && first.capture.empty() && !first.files.empty()) {
    return run.reportError(
        "one set has nothing to be independent of; list several, or capture their "
        "names, as in src/{name}/**");
  }
  ranking.groupOf = partition(ranking.groups, run);
  checkReach(ranking, run);
}

}  // namespace layerlint
