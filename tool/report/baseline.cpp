#include "report/baseline.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>

#include "check/cycle_findings.h"
#include "check/run_checks.h"
#include "report/baseline_matcher.h"
#include "report/baseline_renames.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMostListed = 10;

std::string howItGrew(const Finding& finding, const BaselineEntry& entry) {
  std::vector<std::string> gained;
  std::ranges::set_difference(finding.identity.members, entry.identity.members,
                              std::back_inserter(gained));
  if (gained.size() > kMostListed) {
    gained[kMostListed - 1] = concat(gained.size() - kMostListed + 1, " more");
    gained.resize(kMostListed);
  }
  if (!gained.empty()) return concat("the baseline has this finding without ", join(gained, ", "));
  if (finding.identity.amount > entry.identity.amount) {
    return concat("the baseline allows ", entry.identity.amount);
  }
  return entry.inactive ? "the baseline has this finding only as an inactive one"
                        : "the baseline has this finding only once";
}

std::vector<std::string> reportProgress(const std::string& path,
                                        const std::vector<BaselineEntry>& entries,
                                        const BaselineMatcher& matcher,
                                        const Unjudged& isUnjudged) {
  std::vector<std::string> notices;
  std::size_t improved = 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const BaselineEntry& entry = entries[index];
    if (isUnjudged && isUnjudged(entry.rule, entry.identity.subject)) continue;
    const std::vector<BaselineEntry>& rest = matcher.remainderOf(index);
    if (rest.size() == 1 && rest[0].identity.members.size() == entry.identity.members.size() &&
        rest[0].identity.amount == entry.identity.amount) {
      continue;
    }
    if (++improved > kMostListed) continue;
    notices.push_back(concat(path, ':', entry.line,
                             rest.empty() ? ": fixed: " : ": partly fixed: ", spell(entry)));
  }
  if (improved != 0) {
    notices.push_back(
        concat(counted(improved, "baseline entry is", "baseline entries are"),
               " fixed in whole or in part; run 'layerlint baseline --prune --baseline ", path,
               "' to keep it that way"));
  }
  return notices;
}

void addEdges(const std::string& rule, const std::vector<CycleEdge>& edges, bool inactive,
              std::vector<BaselineEntry>& entries) {
  for (const CycleEdge& edge : edges) entries.push_back({rule, {.edges = {edge}}, inactive});
}

/// Appends the inactive SCCs that share a member with an active one. Returns the index of the
/// first.
std::size_t addOuterSccs(std::vector<Finding>& findings) {
  const std::size_t count = findings.size();
  for (std::size_t index = 0; index < count; ++index) {
    for (const auto& outer : outerSccsOf(findings[index])) {
      if (outer->severity != Severity::Off && isRecordable(*outer)) findings.push_back(*outer);
    }
  }
  return count;
}

/// How the baseline records the active SCCs that share members with an outer SCC.
class InnerSccs {
 public:
  enum class Held : std::uint8_t { Not, ByMembers, ByEdges };

  InnerSccs(const std::vector<Finding>& findings, const BaselineMatcher& matcher) {
    for (std::size_t index = 0; index < findings.size(); ++index) {
      const Finding& finding = findings[index];
      if (finding.scc == nullptr || finding.inactive || !isRecordable(finding)) continue;
      const BaselineMatcher::Match& match = matcher.matchOf(index);
      const Held known = match.entry != nullptr ? Held::ByMembers : Held::ByEdges;
      for (const std::string& member : finding.identity.members) {
        held_[{finding.rule, member}] = match.known ? known : Held::Not;
      }
    }
  }

  std::set<Held> of(const Finding& outer) const {
    std::set<Held> kinds;
    for (const std::string& member : outer.identity.members) {
      const auto found = held_.find({outer.rule, member});
      if (found != held_.end()) kinds.insert(found->second);
    }
    return kinds;
  }

 private:
  std::map<std::pair<std::string, std::string>, Held> held_;
};

/// Adds those edges of outer SCCs that have no entry yet.
void addOuterEdges(std::span<const Finding> sccs, std::vector<BaselineEntry>& entries) {
  if (sccs.empty()) return;
  std::set<std::pair<std::string, CycleEdge>> listed;
  for (const BaselineEntry& entry : entries) {
    if (entry.isEdge()) listed.emplace(entry.rule, entry.identity.edges[0]);
  }
  for (const Finding& scc : sccs) {
    for (const CycleEdge& edge : scc.identity.edges) {
      if (listed.emplace(scc.rule, edge).second) addEdges(scc.rule, {edge}, true, entries);
    }
  }
}

}  // namespace

bool isRecordable(const Finding& finding) {
  return !finding.isGap && finding.suppression == SuppressionKind::None;
}

std::vector<BaselineEntry> withOriginals(std::vector<BaselineEntry> entries, const Graph& graph) {
  std::unordered_map<std::string, std::string_view> originals;
  for (const File& file : graph.files()) {
    if (file.copies.empty()) continue;
    for (const std::string& copy : file.copies)
      originals.emplace(pathFrom(graph.root, copy), file.name);
    for (const std::string& text : file.spellings)
      originals.emplace(concat('<', text, '>'), file.name);
  }
  if (originals.empty()) return entries;
  for (const File& file : graph.files()) originals.erase(file.name);
  const auto rename = [&](std::string& name) {
    if (const auto found = originals.find(name); found != originals.end()) name = found->second;
  };
  for (BaselineEntry& entry : entries) entry.changeNames(rename);
  return entries;
}

std::vector<std::string> applyBaseline(const std::string& path, std::vector<Finding>& findings,
                                       const Graph& graph, const Unjudged& isUnjudged) {
  std::vector<BaselineEntry> entries = withOriginals(loadBaseline(path), graph);
  const std::size_t renamed = followRenames(entries, findings, graph);
  const std::size_t firstOuter = addOuterSccs(findings);
  const BaselineMatcher matcher(entries, findings);
  const InnerSccs inner(findings, matcher);
  const std::string realName = resolvedPath(path);
  bool complete = true;
  bool hasMoved = false;
  bool holdsByMembers = false;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    Finding& finding = findings[index];
    if (finding.isGap && finding.severity == Severity::Error) complete = false;
    const auto& [entry, known, newEdges, wasInactive] = matcher.matchOf(index);
    holdsByMembers |= entry != nullptr && finding.scc != nullptr;
    if (known) {
      finding.suppression = SuppressionKind::Baseline;
    } else if (entry != nullptr) {
      finding.notes.push_back(
          {.location = {realName, {entry->line, 1}}, .message = howItGrew(finding, *entry)});
    } else if (!newEdges.empty() && finding.scc != nullptr) {
      pointAtEdges(graph, newEdges,
                   wasInactive ? "the baseline has, only as inactive, the edge"
                               : "the baseline has these cycles without the edge",
                   finding);
      hasMoved = true;
    }
  }
  // An outer SCC is reported only if the baseline suppresses all its inner SCCs by their edges. A
  // version 1 entry for an inner SCC accepts the outer one too.
  const auto unshown =
      std::ranges::remove_if(std::span(findings).subspan(firstOuter), [&](const Finding& outer) {
        return !isRecordable(outer) || inner.of(outer) != std::set{InnerSccs::Held::ByEdges};
      });
  findings.resize(findings.size() - unshown.size());
  hasMoved |= findings.size() > firstOuter;
  // An incomplete run cannot tell that an entry is fixed.
  std::vector<std::string> notices;
  if (complete) notices = reportProgress(path, entries, matcher, isUnjudged);
  if (renamed != 0) {
    notices.push_back(concat(counted(renamed, "baseline entry follows", "baseline entries follow"),
                             " files that have moved; run 'layerlint baseline --prune --baseline ",
                             path, "' to write the new names"));
  }
  if (holdsByMembers) {
    notices.push_back(
        concat("the baseline holds cycles by their members, so a new cycle inside one "
               "passes; run 'layerlint baseline --prune --baseline ",
               path, "' to hold them by their edges"));
  }
  if (hasMoved) sortFindings(findings);
  return notices;
}

std::vector<BaselineEntry> recordBaseline(std::vector<Finding> findings) {
  const std::size_t firstOuter = addOuterSccs(findings);
  std::vector<BaselineEntry> entries;
  for (const Finding& finding : std::span(findings).first(firstOuter)) {
    if (!isRecordable(finding)) continue;
    if (finding.identity.edges.empty()) {
      entries.push_back({finding.rule, finding.identity, finding.inactive});
    } else {
      addEdges(finding.rule, finding.identity.edges, finding.inactive, entries);
    }
  }
  addOuterEdges(std::span(findings).subspan(firstOuter), entries);
  return entries;
}

std::vector<BaselineEntry> pruneBaseline(const std::vector<BaselineEntry>& entries,
                                         std::vector<Finding> findings,
                                         const Unjudged& isUnjudged) {
  const std::size_t firstOuter = addOuterSccs(findings);
  const BaselineMatcher matcher(entries, findings);
  std::set<std::pair<std::string, std::string>> sccMembers;
  for (const Finding& finding : findings) {
    if (finding.identity.edges.empty()) continue;
    for (const std::string& name : finding.identity.members) sccMembers.emplace(finding.rule, name);
  }
  // A member's edges go to one entry only: the edges of two overlapping entries could join into an
  // SCC that neither allowed.
  std::set<std::pair<std::string, std::string>> taken;
  std::vector<BaselineEntry> kept;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    if (isUnjudged && isUnjudged(entries[index].rule, entries[index].identity.subject)) {
      kept.push_back(entries[index]);
      continue;
    }
    for (BaselineEntry part : matcher.remainderOf(index)) {
      const std::vector<std::string>& members = part.identity.members;
      if (members.empty() || !sccMembers.contains({part.rule, members.front()})) {
        kept.push_back(std::move(part));
        continue;
      }
      std::erase_if(part.identity.edges, [&](const CycleEdge& edge) {
        return taken.contains({part.rule, edge.first}) || taken.contains({part.rule, edge.second});
      });
      for (const std::string& member : members) taken.emplace(part.rule, member);
      addEdges(part.rule, part.identity.edges, part.inactive, kept);
    }
  }
  // An entry that listed an SCC's members also accepted the outer SCC, and the check must still
  // pass after the upgrade to edges.
  const InnerSccs inner(findings, matcher);
  std::vector<Finding> accepted;
  for (Finding& outer : std::span(findings).subspan(firstOuter)) {
    if (inner.of(outer).contains(InnerSccs::Held::ByMembers)) accepted.push_back(std::move(outer));
  }
  addOuterEdges(accepted, kept);
  return kept;
}

}  // namespace layerlint
