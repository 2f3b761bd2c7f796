#pragma once

#include <cstdint>
#include <vector>

#include "check/rules/groups.h"

namespace layerlint {

/// The common form of `forbid`, `order` and `independent`: no checked group may reach another group
/// whose rank is at most its own.
struct Ranking {
  std::vector<Group> groups;
  std::vector<std::uint32_t> groupOf;  ///< By FileId; kNone for a file in no group.
  bool direct = false;
  const FileSet* facade = nullptr;  ///< The set of `unless-through`, which is one of the groups.
  /// Optional. By FileId, a superset of the files that reach a forbidden file.
  const std::vector<bool>* mayLeadToEnd = nullptr;
};

/// Reports each include on which a forbidden chain leaves its group. A chain runs only through
/// files of no group. Once it enters a group, the rest is checked as a chain of that group, so each
/// cause is reported once.
void checkReach(const Ranking& ranking, RuleRun& run);

}  // namespace layerlint
