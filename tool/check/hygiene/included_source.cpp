#include "check/check_functions.h"
#include "check/hygiene/include_lines.h"
#include "graph/chains/translation_unit_view.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findIncludedSources(const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<Finding> findings;
  for (const File& source : graph.files()) {
    // Generated sources, such as moc's, are made to be included.
    if (source.includedBy.empty() || !source.isProject() || !isSourcePath(source.path)) continue;
    for (const IncludeId id : source.includedBy) {
      const Include& include = graph.include(id);
      if (!isHop(include) || include.importsModule() || include.from == include.to ||
          !graph.file(include.from).isProject()) {
        continue;
      }
      findings.push_back(
          findingOn(graph, include,
                    concat("the source file ", source.name, " is included",
                           source.compiled ? ", and is also compiled on its own" : "",
                           "; include a header, or name it .inc if it is meant to be included")));
    }
  }
  return findings;
}

}  // namespace layerlint
