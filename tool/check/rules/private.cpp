#include <algorithm>

#include "check/rules/groups.h"
#include "support/text.h"

namespace layerlint {

void check(const PrivateRule& rule, RuleRun& run) {
  run.needLines();
  const Graph& graph = run.graph();
  const FileSet& visibleTo = run.set(rule.visibleTo);
  // A `<spelling>` that nothing includes gives an empty set, but a new include would break the
  // rule.
  if (const FileSet& all = run.set(rule.files); all.files.empty() && all.hasSpellings) {
    run.couldFail(true);
  }
  forEachPair(run.set(rule.files), visibleTo, [&](const Group& hidden, const Group& friends) {
    if (reportIfOverlapping(hidden, friends, run)) return;
    std::vector<bool> mayInclude(graph.files().size());
    for (const FileId file : hidden.files) mayInclude[file] = true;
    for (const FileId file : friends.files) mayInclude[file] = true;
    const bool hidesAny = !hidden.files.empty();
    for (FileId file = 0; hidesAny && file < mayInclude.size(); ++file) {
      if (mayInclude[file] || !graph.file(file).isProject()) continue;
      run.couldFailIn(file);
      if (run.isReportable(file)) break;
    }
    const bool friendsKeepTheirFiles = isInside(friends.files, hidden.files);
    for (const FileId file : hidden.files) {
      if (friendsKeepTheirFiles && std::ranges::binary_search(friends.files, file)) continue;
      for (const Arc& arc : run.context().hopsBackward.arcsFrom(file)) {
        if (mayInclude[arc.to] || !run.isReportable(arc.to) || !graph.file(arc.to).isProject())
          continue;
        const Group& owner = rule.visibleTo.terms.empty() ? hidden : friends;
        run.reportInclude(arc.id,
                          concat(graph.file(file).name, " is private to ", owner.describe()));
      }
    }
  });
}

}  // namespace layerlint
