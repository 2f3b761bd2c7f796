#include "check/check_functions.h"
#include "check/includes/include_checks.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findDeclarableIncludes(const CheckContext& context) {
  std::vector<Finding> findings;
  if (context.graph.symbols == nullptr) return findings;
  IncludeChecks checks(context);
  for (const FileId file : checks.files()) {
    // In a source, a declaration saves little and must be kept in step with the class.
    if (isSourcePath(context.graph.file(file).path)) continue;
    for (const IncludeUse& use : includeUsesOf(checks.providers(), file)) {
      if (!onlyNamesClasses(checks.providers(), use)) continue;
      std::vector<const Need*> classes;
      classes.reserve(use.provided.size());
      for (const Need& need : use.provided) classes.push_back(&need);
      const std::string& header = context.graph.file(context.graph.include(use.include).to).name;
      findings.push_back(
          checks.removal(use,
                         concat("a forward declaration of ", symbolsOf(checks.providers(), classes),
                                " can replace ", header),
                         "Forward-declare in its place"));
    }
  }
  return findings;
}

}  // namespace layerlint
