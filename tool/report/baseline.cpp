#include "report/baseline.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <unordered_map>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMostListed = 10;

bool isRecordable(const Finding& finding) {
  return !finding.isGap && finding.suppression == Suppression::None;
}

/// Shares the entries out among the findings. An entry serves one finding, or several that have no
/// member in common: the parts of a knot that came apart.
class Ledger {
 public:
  struct Match {
    const BaselineEntry* entry = nullptr;
    bool known = false;  ///< If not, the finding has outgrown the entry.
  };

  Ledger(const std::vector<BaselineEntry>& entries, const std::vector<Finding>& findings)
      : entries_(entries), uses_(entries.size()), matches_(findings.size()) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const BaselineEntry& entry = entries[index];
      for (std::string& key : keysOf(entry.rule, entry.identity)) {
        index_[std::move(key)].push_back(index);
      }
    }
    // The closest fits go first, so that a small finding does not take a larger one's entry.
    for (const Fit fit : {Fit::Exact, Fit::Within, Fit::Outgrown}) {
      for (std::size_t index = 0; index < findings.size(); ++index) {
        if (matches_[index].entry == nullptr && isRecordable(findings[index])) {
          matches_[index] = claim(findings[index], fit);
        }
      }
    }
  }

  const Match& matchOf(std::size_t finding) const { return matches_[finding]; }

  /// The parts of an entry that findings use, one for each; none if it is fixed.
  const std::vector<BaselineEntry>& remainderOf(std::size_t index) const {
    return uses_[index].parts;
  }

 private:
  enum class Fit { Exact, Within, Outgrown };

  struct Use {
    std::vector<BaselineEntry> parts;
    std::set<std::string_view> members;
  };

  /// An include is found by its two ends, and a knot by any of its members.
  static std::vector<std::string> keysOf(const std::string& rule, const Identity& identity) {
    const std::string key = concat(rule, '\0', identity.subject, '\0', identity.object, '\0');
    if (!identity.object.empty() || identity.members.empty()) return {key};
    std::vector<std::string> keys;
    keys.reserve(identity.members.size());
    for (const std::string& member : identity.members) keys.push_back(key + member);
    return keys;
  }

  static bool lists(const BaselineEntry& entry, const std::string& member) {
    return std::ranges::binary_search(entry.identity.members, member);
  }

  bool fits(const Finding& finding, std::size_t index, Fit fit) const {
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

  void spend(std::size_t index, const Identity& identity) {
    const BaselineEntry& entry = entries_[index];
    Use& use = uses_[index];
    Identity part{
        identity.subject, identity.object, {}, std::min(identity.amount, entry.identity.amount)};
    for (const std::string& member : identity.members) {
      if (lists(entry, member) && use.members.insert(member).second) part.members.push_back(member);
    }
    use.parts.push_back({entry.rule, std::move(part), entry.inactive});
  }

  Match claim(const Finding& finding, Fit fit) {
    std::set<std::size_t> candidates;
    for (const std::string& key : keysOf(finding.rule, finding.identity)) {
      const auto found = index_.find(key);
      if (found != index_.end()) candidates.insert(found->second.begin(), found->second.end());
    }
    Match match;
    for (const std::size_t index : candidates) {
      if (!fits(finding, index, fit)) continue;
      spend(index, finding.identity);
      if (match.entry == nullptr) match = {&entries_[index], fit != Fit::Outgrown};
      // Where two knots have grown together, neither is fixed.
      if (match.known) break;
    }
    return match;
  }

  const std::vector<BaselineEntry>& entries_;
  std::unordered_map<std::string, std::vector<std::size_t>> index_;
  std::vector<Use> uses_;
  std::vector<Match> matches_;
};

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
                                        const Ledger& ledger) {
  std::vector<std::string> notices;
  std::size_t improved = 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const BaselineEntry& entry = entries[index];
    const std::vector<BaselineEntry>& rest = ledger.remainderOf(index);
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

}  // namespace

std::vector<std::string> applyBaseline(const std::string& path, std::vector<Finding>& findings) {
  const std::vector<BaselineEntry> entries = loadBaseline(path);
  const Ledger ledger(entries, findings);
  const std::string realName = resolvedPath(path);
  bool complete = true;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    Finding& finding = findings[index];
    if (finding.isGap && finding.severity == Severity::Error) complete = false;
    const auto [entry, known] = ledger.matchOf(index);
    if (known) {
      finding.suppression = Suppression::Baseline;
    } else if (entry != nullptr) {
      finding.notes.push_back(
          {.location = {realName, {entry->line, 1}}, .message = howItGrew(finding, *entry)});
    }
  }
  // What an incomplete run does not see may still be there.
  return complete ? reportProgress(path, entries, ledger) : std::vector<std::string>();
}

std::vector<BaselineEntry> recordBaseline(const std::vector<Finding>& findings) {
  std::vector<BaselineEntry> entries;
  for (const Finding& finding : findings) {
    if (isRecordable(finding))
      entries.push_back({finding.rule, finding.identity, finding.inactive});
  }
  return entries;
}

std::vector<BaselineEntry> pruneBaseline(const std::vector<BaselineEntry>& entries,
                                         const std::vector<Finding>& findings) {
  const Ledger ledger(entries, findings);
  std::vector<BaselineEntry> kept;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    std::ranges::copy(ledger.remainderOf(index), std::back_inserter(kept));
  }
  return kept;
}

}  // namespace layerlint
