#include "report/baseline_matcher.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "report/baseline.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// An include is found by its two ends, and an SCC by any of its members.
std::vector<std::string> keysOf(const std::string& rule, const Identity& identity) {
  const std::string key = concat(rule, '\0', identity.subject, '\0', identity.object, '\0');
  if (!identity.object.empty() || identity.members.empty()) return {key};
  std::vector<std::string> keys;
  keys.reserve(identity.members.size());
  for (const std::string& member : identity.members) keys.push_back(key + member);
  return keys;
}

std::string keyOf(const std::string& rule, const CycleEdge& edge) {
  return concat(rule, '\0', edge.first, '\0', edge.second);
}

bool lists(const BaselineEntry& entry, const std::string& member) {
  return std::ranges::binary_search(entry.identity.members, member);
}

}  // namespace

BaselineMatcher::BaselineMatcher(const std::vector<BaselineEntry>& entries,
                                 const std::vector<Finding>& findings)
    : entries_(entries), uses_(entries.size()), matches_(findings.size()) {
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const BaselineEntry& entry = entries[index];
    if (entry.isEdge()) {
      // A merge can leave an edge twice, and then the entry that allows more counts.
      const auto [known, isNew] =
          edgeIndex_.emplace(keyOf(entry.rule, entry.identity.edges[0]), index);
      if (entries[known->second].inactive && !entry.inactive) known->second = index;
      continue;
    }
    for (std::string& key : keysOf(entry.rule, entry.identity)) {
      index_[std::move(key)].push_back(index);
    }
  }
  for (std::size_t index = 0; index < findings.size(); ++index) {
    if (isRecordable(findings[index])) matches_[index] = matchEdges(findings[index]);
  }
  // The closest fits go first, so that a small finding does not take a larger one's entry.
  for (const Fit fit : {Fit::Exact, Fit::Within, Fit::Outgrown}) {
    for (std::size_t index = 0; index < findings.size(); ++index) {
      Match& match = matches_[index];
      if (match.known || match.entry != nullptr || !isRecordable(findings[index])) continue;
      if (Match found = matchEntry(findings[index], fit); found.entry != nullptr)
        match = std::move(found);
    }
  }
}

BaselineMatcher::Match BaselineMatcher::matchEdges(const Finding& finding) {
  Match match = {.wasInactive = true};
  bool hasEntries = false;
  for (const CycleEdge& edge : finding.identity.edges) {
    const auto found = edgeIndex_.find(keyOf(finding.rule, edge));
    if (found == edgeIndex_.end()) {
      match.newEdges.push_back(edge);
      match.wasInactive = false;
      continue;
    }
    hasEntries = true;
    const BaselineEntry& entry = entries_[found->second];
    uses_[found->second].parts = {entry};
    if (entry.inactive && !finding.inactive) match.newEdges.push_back(edge);
  }
  match.known = match.newEdges.empty();
  return hasEntries ? match : Match();
}

bool BaselineMatcher::fits(const Finding& finding, std::size_t index, Fit fit) const {
  const BaselineEntry& entry = entries_[index];
  const Use& use = uses_[index];
  const Identity& identity = finding.identity;
  const auto isFree = [&](const std::string& member) {
    return lists(entry, member) && !use.members.contains(member);
  };
  if (!use.parts.empty() && (!identity.object.empty() || identity.members.empty())) return false;
  switch (fit) {
    case Fit::Exact:
      return use.parts.empty() && identity.members == entry.identity.members &&
             identity.amount == entry.identity.amount && finding.inactive == entry.inactive;
    case Fit::Within:
      return identity.amount <= entry.identity.amount && (finding.inactive || !entry.inactive) &&
             std::ranges::all_of(identity.members, isFree);
    case Fit::Outgrown:
      return identity.members.empty() || std::ranges::any_of(identity.members, isFree);
  }
  return false;
}

void BaselineMatcher::recordUse(std::size_t index, const Identity& identity) {
  const BaselineEntry& entry = entries_[index];
  Use& use = uses_[index];
  Identity part{
      identity.subject, identity.object, {}, std::min(identity.amount, entry.identity.amount)};
  for (const std::string& member : identity.members) {
    if (lists(entry, member) && use.members.insert(member).second) part.members.push_back(member);
  }
  std::ranges::copy_if(identity.edges, std::back_inserter(part.edges), [&](const CycleEdge& edge) {
    return lists(entry, edge.first) && lists(entry, edge.second);
  });
  use.parts.push_back({entry.rule, std::move(part), entry.inactive});
}

BaselineMatcher::Match BaselineMatcher::matchEntry(const Finding& finding, Fit fit) {
  std::set<std::size_t> candidates;
  for (const std::string& key : keysOf(finding.rule, finding.identity)) {
    const auto found = index_.find(key);
    if (found != index_.end()) candidates.insert(found->second.begin(), found->second.end());
  }
  Match match;
  for (const std::size_t index : candidates) {
    if (!fits(finding, index, fit)) continue;
    recordUse(index, finding.identity);
    if (match.entry == nullptr) match = {&entries_[index], fit != Fit::Outgrown};
    // A finding that merges two SCCs uses both entries, so that neither is reported as fixed.
    if (match.known) break;
  }
  return match;
}

}  // namespace layerlint
