#include "check/builtin_checks.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findUnresolvedIncludes(const Subject& subject) {
  const Graph& graph = subject.graph;
  std::vector<Finding> findings;
  for (const Include& include : graph.includes()) {
    if (!include.seenByCompiler()) continue;
    const File& header = graph.file(include.to);
    const File& includer = graph.file(include.from);
    if (header.kind != FileKind::Missing || !includer.isProject()) continue;
    findings.push_back(
        {.location = graph.locationOf(include),
         .message = concat("a compile command does not find '", header.spellings.front(),
                           "', so what it includes was not checked; generate or install it, or "
                           "add its folder to the include path"),
         .identity = {.subject = includer.name, .object = header.name}});
  }
  return findings;
}

}  // namespace layerlint
