#include <set>

#include "check/check_functions.h"
#include "graph/parse_evidence.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findUsingDirectives(const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<Finding> findings;
  if (graph.parses == nullptr) return findings;
  std::set<std::pair<Location, std::string_view>> reported;
  for (const HeaderParse& parse : graph.parses->headers) {
    for (const auto& [location, name] : parse.usings) {
      if (!reported.emplace(location, name).second) continue;
      findings.push_back({.location = location,
                          .message = concat("'using namespace ", name,
                                            "' reaches every file that includes this one"),
                          .identity = {.subject = std::string(pathFrom(graph.root, location.path)),
                                       .object = name}});
    }
  }
  return findings;
}

}  // namespace layerlint
