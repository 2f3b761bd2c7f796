#include "check/allow_comments.h"
#include "check/check_functions.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findUnusedExceptions(const CheckContext& context) {
  std::vector<Finding> findings;
  findings.reserve(context.unusedSuppressions.size());
  for (const Suppression* suppression : context.unusedSuppressions) {
    const bool isComment = suppression->kind == SuppressionKind::AllowComment;
    findings.push_back(
        {.location = suppression->location,
         .message = concat(isComment ? "this allow comment for '" : "this exception to '",
                           suppression->rule, "' excuses nothing; remove it"),
         .identity = {
             .subject = std::string(pathFrom(context.graph.root, suppression->location.path)),
             .object = concat(suppression->rule, " -- ", suppression->reason)}});
  }
  return findings;
}

}  // namespace layerlint
