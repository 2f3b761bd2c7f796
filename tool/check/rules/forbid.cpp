#include <algorithm>
#include <iterator>

#include "check/rules/reach.h"
#include "support/text.h"

namespace layerlint {
namespace {

enum Role : std::uint8_t { To, From, Facade };

void forbid(Group from, Group to, Group facade, const ForbidRule& rule, RuleRun& run,
            const std::vector<bool>* mayLeadToEnd = nullptr) {
  if (from.files.empty() || (to.files.empty() && !to.set->hasSpellings)) return;
  to.isChecked = facade.isChecked = false;
  to.rank = To;
  from.rank = From;
  facade.rank = Facade;
  Ranking ranking = {{to, from, facade},
                     std::vector<std::uint32_t>(run.graph().files().size(), kNone),
                     rule.direct,
                     rule.unlessThrough.terms.empty() ? nullptr : facade.set,
                     mayLeadToEnd};
  // A file in two sets belongs to the inner set, or else to the later role in this list.
  for (const Role role : {From, Facade, To}) {
    bool yieldsTo[3];
    for (const Role other : {From, Facade, To}) {
      yieldsTo[other] = isInside(ranking.groups[other].files, ranking.groups[role].files);
    }
    // A file that two targets compile is the first one's own, and so not forbidden to it.
    if (role == To && from.set->hasTargets && to.set->hasTargets) {
      yieldsTo[From] |= !isInside(to.files, from.files);
    }
    for (const FileId file : ranking.groups[role].files) {
      std::uint32_t& owner = ranking.groupOf[file];
      if (owner == kNone || !yieldsTo[owner]) owner = role;
    }
  }
  checkReach(ranking, run);
}

/// The part of `set` that goes with a name of `from`.
std::vector<FileId> partFor(const FileSet& set, const FileSet& from, std::string_view name) {
  return set.capture == from.capture ? set.filesFor(name) : set.files;
}

std::vector<FileId> allBut(const FileSet& set, std::string_view name) {
  const auto own = set.named.find(name);
  if (own == set.named.end()) return set.files;
  std::vector<FileId> others;
  std::ranges::set_difference(set.files, own->second, std::back_inserter(others));
  return others;
}

}  // namespace

void check(const ForbidRule& rule, RuleRun& run) {
  const FileSet& from = run.set(rule.from);
  const FileSet& to = run.set(rule.to);
  const FileSet& facade = run.set(rule.unlessThrough);
  if (from.capture.empty() || (to.capture.empty() && facade.capture != from.capture)) {
    if (!from.files.empty() && from.files == to.files) {
      return run.reportError(
          concat(from.describe(), " and ", to.describe(),
                 " hold the same files, so it forbids nothing; narrow one of them"));
    }
    return forbid({&from, {}, from.files}, {&to, {}, to.files}, {&facade, {}, facade.files}, rule,
                  run);
  }
  // One capture means the same name on both sides; two, or a set against itself, different names.
  const bool sameName = to.capture == from.capture && to.members != from.members;
  // The union of all other names is nearly the same for each name, so one search serves them all.
  // That search is too coarse to tell whether a suppression is used.
  const bool sharesSearch = !sameName && !run.hasSuppressions();
  const std::vector<bool> reachesTo =
      sharesSearch ? run.context().hopsBackward.reachedFrom(to.files) : std::vector<bool>();
  for (const auto& [name, files] : from.named) {
    const std::vector<FileId> targets = sameName ? to.filesFor(name) : allBut(to, name);
    const bool guardsOthers = !sameName && !to.capture.empty() && facade.capture == to.capture;
    const std::vector<FileId> facadeFiles =
        guardsOthers ? allBut(facade, name) : partFor(facade, from, name);
    forbid({&from, name, files}, {&to, {}, targets}, {&facade, {}, facadeFiles}, rule, run,
           sharesSearch ? &reachesTo : nullptr);
  }
  forbid({&from, {}, from.unnamed}, {&to, {}, to.files}, {&facade, {}, facade.files}, rule, run);
}

}  // namespace layerlint
