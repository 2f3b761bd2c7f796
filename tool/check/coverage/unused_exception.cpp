#include "check/allow_comments.h"
#include "check/check_functions.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findUnusedExceptions(const CheckContext& subject) {
  std::vector<Finding> findings;
  findings.reserve(subject.unusedSuppressions.size());
  for (const Suppression* excuse : subject.unusedSuppressions) {
    const bool isComment = excuse->kind == SuppressionKind::AllowComment;
    findings.push_back(
        {.location = excuse->location,
         .message = concat(isComment ? "this allow comment for '" : "this exception to '",
                           excuse->rule, "' excuses nothing; remove it"),
         .identity = {.subject = std::string(pathFrom(subject.graph.root, excuse->location.path)),
                      .object = concat(excuse->rule, " -- ", excuse->reason)}});
  }
  return findings;
}

}  // namespace layerlint
