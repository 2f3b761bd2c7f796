#include "check/check_functions.h"
#include "check/cross/undecided_rules.h"
#include "support/paths.h"

namespace layerlint {

std::vector<Finding> findIncompleteScans(const CheckContext& context) {
  std::vector<Finding> findings;
  if (!context.scanned) findings = findUndecidedRules(context, context.sets);
  for (const Diagnostic& gap : context.graph.gaps) {
    findings.push_back(
        {.location = gap.location,
         .message = gap.message,
         .identity = {.subject = std::string(pathFrom(context.graph.root, gap.location.path))},
         .isGap = true});
  }
  return findings;
}

}  // namespace layerlint
