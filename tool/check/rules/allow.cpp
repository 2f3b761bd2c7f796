#include <algorithm>

#include "check/rules/groups.h"
#include "check/rules/symbol_uses.h"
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
    const std::string others = rule.to.terms.empty() ? "" : " and " + to.describe();
    std::vector<FileId> bound;
    for (const FileId file : from.files) {
      if (toKeepsItsFiles && std::ranges::binary_search(to.files, file)) continue;
      bound.push_back(file);
      run.couldFailIn(file);
      if (!run.isReportable(file)) continue;
      for (const Arc& arc : run.context().hops.arcsFrom(file)) {
        if (allowed[arc.to] || !graph.file(arc.to).isProject()) continue;
        run.reportInclude(
            arc.id, concat(from.describe(), " may ", graph.include(arc.id).noun(), " only itself",
                           others, ", not ", graph.file(arc.to).name));
      }
    }
    if (!run.rule().symbols) return;
    const auto sideOf = [&](FileId file) {
      const bool isAllowed = allowed[file] || !graph.file(file).isProject();
      return isAllowed ? UseBan::Side::Allowed : UseBan::Side::Forbidden;
    };
    const auto describe = [&](FileId, FileId) {
      return concat(from.describe(), " may use only itself", others);
    };
    checkUses({std::move(bound), sideOf, describe}, run);
  });
}

}  // namespace layerlint
