#include "check/check_functions.h"
#include "check/includes/include_checks.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findUnusedIncludes(const CheckContext& context) {
  std::vector<Finding> findings;
  if (context.graph.symbols == nullptr) return findings;
  IncludeChecks checks(context);
  for (const FileId file : checks.files()) {
    for (const IncludeUse& use : includeUsesOf(checks.providers(), file)) {
      if (use.verdict != IncludeUse::Verdict::Unused) continue;
      const std::string& header = context.graph.file(context.graph.include(use.include).to).name;
      findings.push_back(checks.removal(
          use,
          concat(header,
                 use.relied.empty() ? " is not used" : " is used only for what it includes"),
          use.relied.empty() ? "Remove the include" : "Include what is used in its place"));
    }
  }
  return findings;
}

}  // namespace layerlint
