#include "check/check_functions.h"
#include "check/cross/undecided_rules.h"
#include "support/paths.h"

namespace layerlint {

std::vector<Finding> findIncompleteScans(const CheckContext& subject) {
  std::vector<Finding> findings;
  if (!subject.scanned) findings = findUndecidedRules(subject, subject.sets);
  for (const Diagnostic& gap : subject.graph.gaps) {
    findings.push_back(
        {.location = gap.location,
         .message = gap.message,
         .identity = {.subject = std::string(pathFrom(subject.graph.root, gap.location.path))},
         .isGap = true});
  }
  return findings;
}

}  // namespace layerlint
