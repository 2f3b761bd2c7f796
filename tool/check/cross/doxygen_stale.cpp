#include <set>
#include <string_view>

#include "check/check_functions.h"
#include "check/cross/discrepancy.h"
#include "graph/doxygen_evidence.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findDoxygenStale(const CheckContext& context) {
  const Graph& graph = context.graph;
  if (!graph.doxygen) return {};
  const std::string why = "the documentation is older than the source; run Doxygen again";
  std::set<std::string_view> goneNames;
  std::set<std::string_view> directNames;
  for (const StaleEntry& entry : graph.doxygen->stale) {
    if (entry.includer == kNone) goneNames.insert(fileName(entry.name));
    if (entry.includer != kNone && !entry.reached) directNames.insert(entry.name);
  }
  std::vector<Discrepancy> discrepancies;
  for (const StaleEntry& entry : graph.doxygen->stale) {
    if (entry.includer == kNone) {
      discrepancies.push_back(
          {"",
           {entry.origin, {1, 1}},
           entry.name,
           entry.name,
           concat("Doxygen has the file ", entry.name, ", which the source does not"),
           why});
      continue;
    }
    // Report each stale edge once: not again if its target file is gone, nor for every map that
    // shows it transitively.
    if (!isReportedOn(context, entry.includer) || goneNames.contains(fileName(entry.name)) ||
        (entry.reached && directNames.contains(entry.name))) {
      continue;
    }
    const File& includer = graph.file(entry.includer);
    discrepancies.push_back(
        {entry.reached ? entry.name : "",
         {includer.path, {1, 1}},
         includer.name,
         entry.name,
         entry.reached
             ? concat("Doxygen has this file reach ", entry.name, ", which the source does not")
             : concat("Doxygen has an include of ", entry.name, ", which this file does not"),
         why});
  }
  groupOutdated(discrepancies);
  return oneFindingPerCause(std::move(discrepancies));
}

}  // namespace layerlint
