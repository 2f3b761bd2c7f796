#include "check/check_functions.h"
#include "check/cross/discrepancy.h"
#include "graph/doxygen_evidence.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::string whyMisresolved(const Graph& graph, const MisresolvedInclude& wrong) {
  const Include& include = graph.include(wrong.include);
  const IncludeLine& line = *graph.lineOf(include);
  const File& mistaken = graph.file(wrong.doxygenTarget);
  if (line.form == IncludeLine::Form::Macro) {
    return concat("Doxygen has another value for ", line.spelling,
                  "; give it the build's in PREDEFINED");
  }
  if (normalPath(joinPath(parentPath(graph.file(include.from).path), line.spelling)) ==
      mistaken.path) {
    return concat(
        "Doxygen prefers a file beside the includer, even ",
        line.form == IncludeLine::Form::Angled ? "for an angled name" : "behind a symlink",
        "; no setting changes that, so rename one of the two or allow this warning");
  }
  if (wrong.folder.empty())
    return "give Doxygen the build's INCLUDE_PATH, as `layerlint doxyfile` prints it";
  return concat("Doxygen took another file of that name; put '", wrong.folder,
                "' first in INCLUDE_PATH, or spell a path that fits only one of the two");
}

}  // namespace

std::vector<Finding> findDoxygenMisresolved(const CheckContext& context) {
  const Graph& graph = context.graph;
  if (!graph.doxygen) return {};
  const bool onlyCounts = onlyCountsOwnRun(context, "doxygen-misresolved");
  std::vector<Discrepancy> discrepancies;
  for (const MisresolvedInclude& wrong : graph.doxygen->misresolved) {
    const Include& include = graph.include(wrong.include);
    if (!isReportedOn(context, include.from)) continue;
    const std::string& right = graph.file(include.to).name;
    const File& mistaken = graph.file(wrong.doxygenTarget);
    const std::string why = whyMisresolved(graph, wrong);
    discrepancies.push_back(
        {concat(include.to, ' ', wrong.doxygenTarget, ' ', why), graph.locationOf(include),
         graph.file(include.from).name, right,
         concat("Doxygen points this include at ", mistaken.name, ", but the compiler reads ",
                right),
         why, onlyCounts && graph.lineOf(include)->form != IncludeLine::Form::Macro});
  }
  return withRemedyForOwnRun(oneFindingPerCause(std::move(discrepancies)), "doxygen-misresolved",
                             graph);
}

}  // namespace layerlint
