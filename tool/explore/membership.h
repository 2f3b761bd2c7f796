#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/file_sets.h"

namespace layerlint::explore {

/// Says why files are in sets, and whose they are.
class Membership {
 public:
  Membership(const Graph& graph, const Rules& rules, const Targets& targets, FileSets& sets)
      : graph_(graph), rules_(rules), targets_(targets), sets_(sets) {}

  /// Why `term`, which names the file, does: "in the layer 'api', as it matches include/**".
  std::string reasonFor(FileId file, std::string_view term) const;

  /// Whose the file is, and on what evidence. Empty if there are no targets.
  std::string ownershipOf(FileId file) const;

 private:
  std::string namesOf(const std::vector<TargetId>& ids) const;

  const Graph& graph_;
  const Rules& rules_;
  const Targets& targets_;
  FileSets& sets_;
};

}  // namespace layerlint::explore
