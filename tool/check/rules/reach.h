#pragma once

#include <cstdint>
#include <vector>

#include "check/rules/groups.h"

namespace layerlint {

/// What `forbid`, `order` and `independent` come down to: no judged group may reach another group
/// whose rank is at most its own.
struct Ranking {
  std::vector<Group> groups;
  std::vector<std::uint32_t> groupOf;  ///< By FileId; kNone for a file in no group.
  bool direct = false;
  const FileSet* facade = nullptr;  ///< The set of `unless-through`, which is one of the groups.
  /// By FileId, at least the files that reach a forbidden one, if the caller has that at hand.
  const std::vector<bool>* mayLeadToEnd = nullptr;
};

/// Reports each include on which such a chain leaves its group. A chain runs through files of no
/// group: one that enters a group is that group's affair from there, so a cause is reported once.
void checkReach(const Ranking& ranking, RuleRun& run);

}  // namespace layerlint
