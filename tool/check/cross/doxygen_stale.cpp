#include <set>
#include <string_view>

#include "check/check_functions.h"
#include "check/cross/one_cause.h"
#include "graph/doxygen_evidence.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {

std::vector<Finding> findDoxygenStale(const CheckContext& subject) {
  const Graph& graph = subject.graph;
  if (!graph.doxygen) return {};
  const std::string why = "the documentation is older than the source; run Doxygen again";
  std::set<std::string_view> goneNames;
  std::set<std::string_view> directNames;
  for (const StaleEntry& entry : graph.doxygen->stale) {
    if (entry.includer == kNone) goneNames.insert(fileName(entry.name));
    if (entry.includer != kNone && !entry.reached) directNames.insert(entry.name);
  }
  std::vector<Symptom> symptoms;
  for (const StaleEntry& entry : graph.doxygen->stale) {
    if (entry.includer == kNone) {
      symptoms.push_back(
          {"",
           {entry.origin, {1, 1}},
           entry.name,
           entry.name,
           concat("Doxygen has the file ", entry.name, ", which the source does not"),
           why});
      continue;
    }
    // An include that went with its file, or that every map above it shows, is no second fault.
    if (!isReportedOn(subject, entry.includer) || goneNames.contains(fileName(entry.name)) ||
        (entry.reached && directNames.contains(entry.name))) {
      continue;
    }
    const File& includer = graph.file(entry.includer);
    symptoms.push_back(
        {entry.reached ? entry.name : "",
         {includer.path, {1, 1}},
         includer.name,
         entry.name,
         entry.reached
             ? concat("Doxygen has this file reach ", entry.name, ", which the source does not")
             : concat("Doxygen has an include of ", entry.name, ", which this file does not"),
         why});
  }
  blameAge(symptoms);
  return oneFindingPerCause(std::move(symptoms));
}

}  // namespace layerlint
