#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graph/graph.h"

namespace layerlint::explore {

/// Which commands take which includes: what the page needs in order to find the chains that
/// graph/chains finds. Each number is an index into `sets`.
struct CommandSets {
  /// An include that commands treat differently.
  struct Varying {
    IncludeId include = kNone;
    std::uint32_t wouldTake = 0;
    std::uint32_t couldTake = 0;  ///< With other macros.
  };

  /// Hexadecimal numbers, with a bit for each command. The first set is empty.
  std::vector<std::string> sets;
  std::vector<Varying> varying;
  /// By FileId: for a project file that no command reads, the commands nearest to it.
  std::vector<std::uint32_t> nearest;
};

CommandSets commandSetsOf(const Graph& graph);

}  // namespace layerlint::explore
