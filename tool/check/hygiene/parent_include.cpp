#include "check/check_functions.h"
#include "check/hygiene/include_lines.h"
#include "check/hygiene/respeller.h"
#include "support/text.h"

namespace layerlint {
namespace {

bool climbs(std::string_view spelling) {
  return spelling.starts_with("../") || spelling.starts_with("..\\") ||
         spelling.find("/../") != npos;
}

}  // namespace

std::vector<Finding> findParentIncludes(const CheckContext& context) {
  const Graph& graph = context.graph;
  Respeller respeller(graph);
  std::vector<Finding> findings;
  for (const IncludeId id : oneIncludePerLine(context)) {
    const Include& include = graph.include(id);
    const IncludeLine& line = *graph.lineOf(include);
    if (!climbs(line.spelling)) continue;
    const bool isCertain = include.seenByCompiler() && !hasSeveralTargets(graph, id) &&
                           line.keyword != IncludeLine::Keyword::IncludeNext;
    const std::string_view spelling = isCertain ? respeller.spellingFor(include, line.form) : "";
    Finding& finding = findings.emplace_back(
        findingOn(graph, include,
                  concat("'", line.spelling, "' climbs out of its folder",
                         spelling.empty() ? "" : concat("; write '", spelling, "'"))));
    if (!spelling.empty()) finding.fix = respelling(line, spelling);
  }
  return findings;
}

}  // namespace layerlint
