#include "check/rules/reach.h"

namespace layerlint {

void check(const OrderRule& rule, RuleRun& run) {
  Ranking ranking;
  for (std::uint32_t rank = 0; rank < rule.tiers.size(); ++rank) {
    for (const SetExpression& expression : rule.tiers[rank].sets) {
      const FileSet& set = run.set(expression);
      if (rule.tiers[rank].independent) {
        addSiblings(set, rank, ranking.groups);
      } else {
        ranking.groups.push_back({&set, {}, set.files, rank});
      }
    }
  }
  ranking.groupOf = partition(ranking.groups, run);
  checkReach(ranking, run);
}

}  // namespace layerlint
