#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/rules/rule_run.h"

namespace layerlint {

/// A set of a rule, or the part of it that has one captured name.
struct Group {
  const FileSet* set = nullptr;
  std::string_view name;
  std::span<const FileId> files;  ///< Sorted.
  std::uint32_t rank = 0;         ///< It may reach only groups of a higher number.
  bool judged = true;             ///< Whether its own includes are looked at.

  std::string describe() const { return set->describe(name); }
  /// With the captured name that the file has, even if the group is the whole set.
  std::string describeAt(FileId file) const {
    return name.empty() ? set->describeAt(file) : describe();
  }
};

/// Adds a group for each captured name, or one for the set if it has no capture.
void addSiblings(const FileSet& set, std::uint32_t rank, std::vector<Group>& groups);

/// By FileId, the index of the group that keeps the file, or kNone: of two groups, one inside the
/// other, it is the inner. Any other overlap makes the run refuse, and the result empty.
std::vector<std::uint32_t> partition(const std::vector<Group>& groups, RuleRun& run);

/// Whether `inner` lies inside `outer` and is smaller.
bool isInside(std::span<const FileId> inner, std::span<const FileId> outer);

/// Makes the run refuse if the two share files, and neither has all of the other's.
bool refusesOverlap(const Group& one, const Group& other, RuleRun& run);

/// Calls `visit(one, other)` for the whole of two sets, or once for each name that `one` captures.
/// Then `other` has the same name, if it has the same capture.
void forEachPair(const FileSet& one, const FileSet& other,
                 const std::function<void(const Group&, const Group&)>& visit);

}  // namespace layerlint
