#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include "commands/build_model.h"
#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"

namespace layerlint::scan {

/// Chooses the flags for a file that no command reads: those of the nearest command in the tree.
class CommandInterpolator {
 public:
  CommandInterpolator(const BuildModel& model, const Results& results, const ProjectTree& tree);

  /// An index into BuildDescription::flagSets.
  std::uint32_t flagsFor(std::string_view path) const;

 private:
  void offer(std::string_view folder, std::uint32_t flags);

  const BuildModel& model_;
  std::string_view root_;
  /// For C and for C++: the first command in or below each folder, and the depth of its source.
  using Offers = std::unordered_map<std::string_view, std::pair<std::uint32_t, std::size_t>>;
  std::array<Offers, 2> offers_;
};

}  // namespace layerlint::scan
