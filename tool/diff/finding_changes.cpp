#include "diff/finding_changes.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "check/cycle_findings.h"
#include "diff/causes.h"
#include "report/baseline.h"
#include "report/baseline_matcher.h"

namespace layerlint::diff {
namespace {

/// A rule, and the name of a member of one of its SCCs.
using RuleMember = std::pair<std::string, std::string>;

template <typename Visit>
void forEachSccArc(const std::vector<Finding>& findings, const Visit& visit) {
  const auto visitArcs = [&](const Finding& finding) {
    if (finding.scc == nullptr) return;
    for (const StronglyConnectedComponent& part : finding.scc->scc.parts) {
      for (const Arc& arc : part.arcs) visit(finding.rule, arc.id, finding.scc->edgeOf(arc));
    }
  };
  for (const Finding& finding : findings) {
    visitArcs(finding);
    for (const auto& outer : outerSccsOf(finding)) visitArcs(*outer);
  }
}

/// The names that the other side's files, folders and layers have on this side.
class Renames {
 public:
  Renames(const Side& side, const std::vector<Finding>& own, const std::vector<Finding>& others) {
    for (FileId file = 0; file < side.graph.files().size(); ++file) {
      if (side.otherFile[file] == kNone) continue;
      const std::string& other = side.other.file(side.otherFile[file]).name;
      if (other != side.graph.file(file).name) files_.emplace(other, side.graph.file(file).name);
    }
    findRenamedGroups(side, own, others);
  }

  void apply(BaselineEntry& entry) const {
    const auto rename = [&](std::string& name) {
      if (const auto file = files_.find(name); file != files_.end()) {
        name = file->second;
      } else if (const auto group = groups_.find({entry.rule, name}); group != groups_.end()) {
        name = group->second;
      }
    };
    entry.changeNames(rename);
  }

 private:
  /// A folder or layer is renamed if it leaves the cycles, and a newcomer has its include.
  void findRenamedGroups(const Side& side, const std::vector<Finding>& own,
                         const std::vector<Finding>& others) {
    std::map<std::pair<std::string, IncludeId>, CycleEdge> ownEdges;
    std::set<RuleMember> ownMembers;
    std::set<RuleMember> otherMembers;
    forEachSccArc(own, [&](const std::string& rule, IncludeId id, const CycleEdge& edge) {
      ownEdges.insert({{rule, side.otherInclude[id]}, edge});
      ownMembers.emplace(rule, edge.first);
    });
    forEachSccArc(others, [&](const std::string& rule, IncludeId, const CycleEdge& edge) {
      otherMembers.emplace(rule, edge.first);
    });
    forEachSccArc(others, [&](const std::string& rule, IncludeId id, const CycleEdge& edge) {
      const auto found = ownEdges.find({rule, id});
      if (found == ownEdges.end()) return;
      for (const auto end : {&CycleEdge::first, &CycleEdge::second}) {
        const RuleMember old(rule, edge.*end);
        const std::string& name = found->second.*end;
        if (!ownMembers.contains(old) && !otherMembers.contains({rule, name})) {
          groups_.emplace(old, name);
        }
      }
    });
  }

  std::unordered_map<std::string, std::string> files_;
  std::map<RuleMember, std::string> groups_;
};

enum class Hidden : std::uint8_t { No, AtMostByBaseline, Yes, Either };

/// Copies of those findings, none of them suppressed, since a baseline passes over such.
std::vector<Finding> findingsThatAre(Hidden hidden, const std::vector<Finding>& findings) {
  std::vector<Finding> wanted;
  for (const Finding& finding : findings) {
    const bool isHidden = finding.suppression != SuppressionKind::None;
    const bool isBaselined = finding.suppression == SuppressionKind::Baseline;
    if (finding.isGap || (hidden == Hidden::No && isHidden) ||
        (hidden == Hidden::Yes && !isHidden) ||
        (hidden == Hidden::AtMostByBaseline && isHidden && !isBaselined)) {
      continue;
    }
    Finding& copy = wanted.emplace_back(finding);
    copy.suppression = SuppressionKind::None;
    if (isBaselined) copy.justification = "it is in the baseline";
  }
  return wanted;
}

/// Appends the inactive SCCs around the findings. Returns for each the index of its inner one.
std::vector<std::size_t> appendOuterSccs(std::vector<Finding>& findings) {
  std::set<const NamedScc*> listed;
  for (const Finding& finding : findings) listed.insert(finding.scc.get());
  std::vector<std::size_t> inner;
  for (std::size_t index = 0, count = findings.size(); index < count; ++index) {
    for (const auto& outer : outerSccsOf(findings[index])) {
      if (outer->severity == Severity::Off || !isRecordable(*outer) ||
          listed.contains(outer->scc.get())) {
        continue;
      }
      findings.push_back(*outer);
      inner.push_back(index);
    }
  }
  return inner;
}

enum class Grown : std::uint8_t { Counts, DoesNotCount };

/// Those of `findings`, which are of `side`, that the other side's `known` do not account for.
std::vector<ChangedFinding> findingsOnlyIn(const Side& side, std::vector<Finding> findings,
                                           std::vector<Finding> known, const Renames& renames,
                                           Grown grown, std::size_t* knownCount = nullptr) {
  if (findings.empty()) return {};
  std::vector<BaselineEntry> entries = recordBaseline(std::move(known));
  for (BaselineEntry& entry : entries) renames.apply(entry);
  // Of findings that look alike, an active one is to get the entry, and then one on an old line.
  std::array<std::vector<Finding>, 4> ranks;
  for (Finding& finding : std::exchange(findings, {})) {
    const bool isOnNewLine = newIncludeAt(side, finding.location) != kNone;
    ranks[(finding.inactive ? 2 : 0) + (isOnNewLine ? 1 : 0)].push_back(std::move(finding));
  }
  for (std::vector<Finding>& rank : ranks) std::ranges::move(rank, std::back_inserter(findings));
  const std::size_t firstOuter = findings.size();
  const std::vector<std::size_t> inner = appendOuterSccs(findings);

  const BaselineMatcher matcher(entries, findings);
  std::vector<NewFinding> unknown;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const BaselineMatcher::Match& match = matcher.matchOf(index);
    if (knownCount != nullptr && match.known && index < firstOuter) ++*knownCount;
    const bool hasGrown = match.entry != nullptr || !match.newEdges.empty();
    if (match.known || (hasGrown && grown == Grown::DoesNotCount) ||
        (index >= firstOuter && !matcher.matchOf(inner[index - firstOuter]).known)) {
      continue;
    }
    unknown.push_back({findings[index], match.entry, match.newEdges});
  }
  return placeOnCauses(side, std::move(unknown));
}

}  // namespace

FindingChanges compareFindings(const GraphPair& graphs, const std::vector<Finding>& before,
                               const std::vector<Finding>& former,
                               const std::vector<Finding>& after) {
  std::vector<Finding> both;
  if (!former.empty()) {
    both = before;
    both.insert(both.end(), former.begin(), former.end());
  }
  const std::vector<Finding>& old = former.empty() ? before : both;
  const Renames forward(graphs.after, after, old);
  const Renames backward(graphs.before, before, after);
  FindingChanges changes;
  changes.added = findingsOnlyIn(graphs.after, findingsThatAre(Hidden::No, after),
                                 findingsThatAre(Hidden::AtMostByBaseline, old), forward,
                                 Grown::Counts, &changes.old);
  changes.fixed =
      findingsOnlyIn(graphs.before, findingsThatAre(Hidden::AtMostByBaseline, before),
                     findingsThatAre(Hidden::Either, after), backward, Grown::DoesNotCount);
  changes.suppressed = findingsOnlyIn(graphs.after, findingsThatAre(Hidden::Yes, after),
                                      findingsThatAre(Hidden::Either, old), forward, Grown::Counts);
  std::ranges::copy_if(after, std::back_inserter(changes.gaps), &Finding::isGap);
  return changes;
}

}  // namespace layerlint::diff
