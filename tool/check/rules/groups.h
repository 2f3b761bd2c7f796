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
  std::uint32_t rank = 0;         ///< The group may reach only groups of a higher rank.
  bool isChecked = true;          ///< Whether the includes of its files are checked.

  std::string describe() const { return set->describe(name); }
  /// With the captured name that the file has, even if the group is the whole set.
  std::string describeAt(FileId file) const {
    return name.empty() ? set->describeAt(file) : describe();
  }
};

/// Adds a group for each captured name, or one for the set if it has no capture.
void addSiblings(const FileSet& set, std::uint32_t rank, std::vector<Group>& groups);

/// By FileId, the index of the group that owns the file, or kNone. Of two nested groups the inner
/// one owns it. Any other overlap is reported as an error in the rule, and the result is empty.
std::vector<std::uint32_t> partition(const std::vector<Group>& groups, RuleRun& run);

/// Whether `inner` lies inside `outer` and is smaller.
bool isInside(std::span<const FileId> inner, std::span<const FileId> outer);

/// Reports an error in the rule, and returns true, if the groups share files and neither contains
/// the other.
bool reportIfOverlapping(const Group& one, const Group& other, RuleRun& run);

/// Calls `visit(one, other)` for the whole of two sets, or once for each name that `one` captures.
/// Then `other` has the same name, if it has the same capture.
void forEachPair(const FileSet& one, const FileSet& other,
                 const std::function<void(const Group&, const Group&)>& visit);

}  // namespace layerlint
