// The entries form a graph over names, and so do the findings: "under this rule, A includes B" is a
// labelled edge. A move changes names and keeps the edges, so each name that is gone is paired with
// a new name that has the same edges, or failing that the most. A pair settles which edges of its
// neighbours must agree, and so those are paired next.
#include "report/baseline_renames.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "check/cycle_findings.h"
#include "report/baseline.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

class RenameFinder {
 public:
  RenameFinder(const std::vector<Finding>& findings, const Graph& graph) : graph_(graph) {
    for (const Finding& finding : findings) {
      if (isRecordable(finding)) findings_.push_back(&finding);
      for (const auto& outer : outerSccsOf(finding)) {
        if (isRecordable(*outer)) findings_.push_back(outer.get());
      }
      if (finding.scc != nullptr && finding.scc->allNames != nullptr) {
        groupsByRule_[finding.rule] = finding.scc->allNames.get();
      }
    }
  }

  /// A quick test, which spares most runs the search.
  bool mayHaveMoved(const BaselineEntry& entry) const {
    const auto isGone = [&](const std::string& name) {
      return isAbsent(scopeOf(entry.rule), name);
    };
    const Identity& identity = entry.identity;
    return isGone(identity.subject) || isGone(identity.object) ||
           std::ranges::any_of(identity.members, isGone) ||
           (entry.isEdge() &&
            (isGone(identity.edges[0].first) || isGone(identity.edges[0].second)));
  }

  void pairNames(const std::vector<BaselineEntry>& entries) {
    for (const BaselineEntry& entry : entries) {
      addLinks(entry.rule, entry.identity, entry.inactive, &Name::before);
      // Version 1 lists a cycle by its members.
      listsMembers_ |= entry.identity.subject.empty() && !entry.identity.members.empty();
    }
    for (const Finding* finding : findings_) {
      addLinks(finding->rule, finding->identity, finding->inactive, &Name::after);
    }
    classify();
    // The surest pairs go first: same edges and no rival, then same edges, then some edges.
    for (const bool alone : {true, false}) {
      pairBy([](const Name& name) { return concat(name.shape, fileName(name.text)); }, true, alone);
      pairBy([](const Name& name) { return concat(name.shape, parentPath(name.text)); }, true,
             alone);
    }
    pairBy([](const Name& name) { return concat(name.shape); }, true, false);
    pairBy([](const Name& name) { return std::string(fileName(name.text)); }, false, false);
    pairBy([](const Name& name) { return concat(name.links().front().role); }, false, false);
  }

  bool rename(const std::string& rule, std::string& text) const {
    const auto found = ids_.find(concat(scopeOf(rule), '\0', text));
    if (found == ids_.end() || names_[found->second].partner == kNone) return false;
    text = names_[names_[found->second].partner].text;
    return true;
  }

 private:
  /// An edge, seen from one end. The roles of its two ends differ in the lowest bit.
  struct Link {
    std::uint32_t role = 0;
    std::uint32_t other = 0;

    auto operator<=>(const Link&) const = default;
  };

  struct Name {
    std::string_view scope;
    std::string text;
    std::vector<Link> before;  ///< In the entries.
    std::vector<Link> after;   ///< In the findings.
    bool isGone = false;
    bool isNew = false;
    std::uint64_t shape = 0;  ///< A hash of the links, without the names that may have changed.
    std::uint32_t partner = kNone;

    const std::vector<Link>& links() const { return isGone ? before : after; }
    bool isFree() const { return isNew && partner == kNone; }
  };
  using Side = std::vector<Link> Name::*;

  /// Trying only this many of a name's rivals keeps the search linear.
  static constexpr std::size_t kMostCandidates = 64;

  /// A file has one name under all rules, while folders, components and layers are a rule's own.
  std::string_view scopeOf(const std::string& rule) const {
    const auto found = groupsByRule_.find(rule);
    return found != groupsByRule_.end() ? found->first : std::string_view();
  }

  bool isAbsent(std::string_view scope, const std::string& name) const {
    if (name.empty()) return false;
    if (!scope.empty()) return !std::ranges::binary_search(*groupsByRule_.at(scope), name);
    return !name.starts_with('<') && graph_.findProjectFile(name) == kNone;
  }

  std::uint32_t idOf(std::string_view scope, const std::string& text) {
    const auto next = static_cast<std::uint32_t>(names_.size());
    const auto [entry, isNew] = ids_.try_emplace(concat(scope, '\0', text), next);
    if (isNew) names_.push_back({scope, text});
    return entry->second;
  }

  void addLinks(const std::string& rule, const Identity& identity, bool inactive, Side side) {
    const std::string_view scope = scopeOf(rule);
    const auto link = [&](std::string_view field, const std::string& from, const std::string& to) {
      const auto next = static_cast<std::uint32_t>(2 * roles_.size());
      const std::uint32_t role = roles_.try_emplace(concat(rule, '\0', field), next).first->second;
      const std::uint32_t one = idOf(scope, from);
      const std::uint32_t other = idOf(scope, to);
      (names_[one].*side).push_back({role, other});
      (names_[other].*side).push_back({role + 1, one});
    };
    for (const auto& [from, to] : identity.edges) link("to", from, to);
    if (identity.edges.empty() || listsMembers_) {
      for (const std::string& member : identity.members) link("with", identity.subject, member);
    }
    if (!identity.edges.empty()) return;
    link("includes", identity.subject, identity.object);
    if (identity.amount != 0) link(concat("amount=", identity.amount), identity.subject, "");
    if (inactive) link("inactive", identity.subject, identity.object);
  }

  void classify() {
    for (Name& name : names_) {
      name.isGone = name.after.empty() && isAbsent(name.scope, name.text) &&
                    (!name.scope.empty() || !isRegularFile(joinPath(graph_.root, name.text)));
      name.isNew = name.before.empty() && !name.text.empty() && !name.text.starts_with('<') &&
                   !isAbsent(name.scope, name.text);
    }
    for (std::uint32_t id = 0; id < names_.size(); ++id) {
      Name& name = names_[id];
      std::ranges::sort(name.before);
      std::ranges::sort(name.after);
      if (!name.isGone && !name.isNew) continue;
      (name.isGone ? gone_ : new_).push_back(id);
      for (const auto& [role, other] : name.links()) {
        const bool isFixed = !names_[other].isGone && !names_[other].isNew;
        name.shape += hashOf(concat(role, ' ', isFixed ? other : kNone));
      }
    }
    // The files of a moved folder keep their order, which settles ties.
    for (auto* ids : {&gone_, &new_}) {
      std::ranges::sort(*ids, {},
                        [&](std::uint32_t id) { return std::string_view(names_[id].text); });
    }
  }

  /// Pairs names that have the same key. With `alone`, only where no other name has that key.
  void pairBy(std::string (*keyOf)(const Name&), bool needsShape, bool alone) {
    std::unordered_map<std::string, std::pair<std::size_t, std::deque<std::uint32_t>>> byKey;
    for (const std::uint32_t id : new_) {
      if (names_[id].isFree()) byKey[keyOf(names_[id])].second.push_back(id);
    }
    for (const std::uint32_t id : gone_) {
      if (names_[id].partner == kNone) ++byKey[keyOf(names_[id])].first;
    }
    for (const std::uint32_t id : gone_) {
      if (names_[id].partner != kNone) continue;
      auto& [rivals, free] = byKey[keyOf(names_[id])];
      if (alone && (rivals != 1 || free.size() != 1)) continue;
      while (!free.empty() && !names_[free.front()].isFree()) free.pop_front();
      const auto end = free.begin() + std::min(free.size(), kMostCandidates);
      if (pairWithBest(id, {free.begin(), end}, needsShape)) pairNeighbours(id);
    }
  }

  void pairNeighbours(std::uint32_t start) {
    for (std::deque<std::uint32_t> queue = {start}; !queue.empty(); queue.pop_front()) {
      const Name& paired = names_[queue.front()];
      // By the role and the shape, and then also by the file's name, where a hub has many alike.
      std::map<std::tuple<std::uint32_t, std::uint64_t, std::string_view>,
               std::vector<std::uint32_t>>
          candidates;
      for (const auto& [role, other] : names_[paired.partner].after) {
        const Name& name = names_[other];
        if (!name.isFree()) continue;
        candidates[{role, name.shape, ""}].push_back(other);
        candidates[{role, name.shape, fileName(name.text)}].push_back(other);
      }
      for (const auto& [role, other] : paired.before) {
        const Name& name = names_[other];
        if (!name.isGone || name.partner != kNone) continue;
        for (const std::string_view file : {fileName(name.text), std::string_view()}) {
          const std::vector<std::uint32_t>& alike = candidates[{role, name.shape, file}];
          if (alike.size() != 1 || !pairWithBest(other, alike, true)) continue;
          queue.push_back(other);
          break;
        }
      }
    }
  }

  /// How many links of a name that is gone the candidate has too: to the same name, and to names
  /// that may yet be paired.
  std::pair<std::size_t, std::size_t> sharedLinks(const Name& gone, const Name& candidate) const {
    std::vector<std::uint32_t> openRoles;
    for (const auto& [role, other] : candidate.after) {
      if (names_[other].isFree()) openRoles.push_back(role);
    }
    std::pair<std::size_t, std::size_t> shared;
    for (const auto& [role, other] : gone.before) {
      const std::uint32_t now = names_[other].isGone ? names_[other].partner : other;
      if (now != kNone) {
        shared.first += std::ranges::binary_search(candidate.after, Link{role, now}) ? 1 : 0;
      } else {
        shared.second += std::ranges::binary_search(openRoles, role) ? 1 : 0;
      }
    }
    return shared;
  }

  bool pairWithBest(std::uint32_t id, std::vector<std::uint32_t> candidates, bool needsShape) {
    Name& gone = names_[id];
    if (!needsShape) addCandidatesNear(gone, candidates);
    std::uint32_t best = kNone;
    std::tuple<std::size_t, std::size_t, std::ptrdiff_t> bestScore;
    for (const std::uint32_t candidate : candidates) {
      const Name& name = names_[candidate];
      if (!name.isFree() || name.scope != gone.scope) continue;
      const auto [same, open] = sharedLinks(gone, name);
      if (same + open < (needsShape ? gone.before.size() : 1)) continue;
      const auto score = std::tuple(same, open, likenessOf(gone.text, name.text));
      if (best != kNone && score <= bestScore) continue;
      best = candidate;
      bestScore = score;
    }
    if (best == kNone) return false;
    gone.partner = best;
    names_[best].partner = id;
    return true;
  }

  /// Adds the new names that are linked to the same names as this one was.
  void addCandidatesNear(const Name& gone, std::vector<std::uint32_t>& candidates) const {
    for (const auto& [role, other] : gone.before) {
      const std::uint32_t now = names_[other].isGone ? names_[other].partner : other;
      if (now == kNone) continue;
      for (const Link& link :
           std::ranges::equal_range(names_[now].after, role ^ 1, {}, &Link::role)) {
        if (candidates.size() >= 2 * kMostCandidates) return;
        if (names_[link.other].isFree()) candidates.push_back(link.other);
      }
    }
  }

  /// The length of the common start and of the common end.
  static std::ptrdiff_t likenessOf(std::string_view one, std::string_view other) {
    return (std::ranges::mismatch(one, other).in1 - one.begin()) +
           (std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first -
            one.rbegin());
  }

  const Graph& graph_;
  std::vector<const Finding*> findings_;
  std::map<std::string_view, const std::vector<std::string>*> groupsByRule_;
  bool listsMembers_ = false;
  std::vector<Name> names_;
  std::unordered_map<std::string, std::uint32_t> ids_;
  std::unordered_map<std::string, std::uint32_t> roles_;
  std::vector<std::uint32_t> gone_;
  std::vector<std::uint32_t> new_;
};

}  // namespace

std::size_t followRenames(std::vector<BaselineEntry>& entries, const std::vector<Finding>& findings,
                          const Graph& graph) {
  RenameFinder finder(findings, graph);
  const auto mayHaveMoved = [&](const BaselineEntry& entry) { return finder.mayHaveMoved(entry); };
  if (std::ranges::none_of(entries, mayHaveMoved)) return 0;
  finder.pairNames(entries);
  std::size_t changed = 0;
  for (BaselineEntry& entry : entries) {
    bool isRenamed = false;
    entry.changeNames([&](std::string& name) { isRenamed |= finder.rename(entry.rule, name); });
    changed += isRenamed ? 1 : 0;
  }
  return changed;
}

}  // namespace layerlint
