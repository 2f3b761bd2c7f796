#include <algorithm>

#include "check/rules/groups.h"
#include "support/text.h"

namespace layerlint {

void check(const AllowRule& rule, RuleRun& run) {
  run.needLines();
  const Graph& graph = run.graph();
  forEachPair(run.set(rule.from), run.set(rule.to), [&](const Group& from, const Group& to) {
    if (reportIfOverlapping(from, to, run)) return;
    std::vector<bool> allowed(graph.files().size());
    for (const FileId file : from.files) allowed[file] = true;
    for (const FileId file : from.set->unnamed) allowed[file] = true;
    for (const FileId file : to.files) allowed[file] = true;
    const bool toKeepsItsFiles = isInside(to.files, from.files);
    for (const FileId file : from.files) {
      if (toKeepsItsFiles && std::ranges::binary_search(to.files, file)) continue;
      run.couldFailIn(file);
      if (!run.isReportable(file)) continue;
      for (const Arc& arc : run.context().hops.arcsFrom(file)) {
        if (allowed[arc.to] || !graph.file(arc.to).isProject()) continue;
        run.reportInclude(
            arc.id, concat(from.describe(), " may ", graph.include(arc.id).noun(), " only itself",
                           rule.to.terms.empty() ? "" : " and " + to.describe(), ", not ",
                           graph.file(arc.to).name));
      }
    }
  });
}

}  // namespace layerlint
