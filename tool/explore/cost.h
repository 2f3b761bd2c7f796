#pragma once

#include <cstdint>
#include <vector>

#include "graph/graph.h"

namespace layerlint::explore {

/// What a header or an include costs the build.
struct Cost {
  std::uint32_t id = 0;  ///< A FileId or an IncludeId.
  /// For a header, the sources that read it. For an include, those that need it to read its header.
  std::uint32_t sources = 0;
  /// What the commands would not read without it, summed over them.
  std::uint64_t bytes = 0;
};

struct Costs {
  std::vector<Cost> headers;  ///< The most sources first.
  std::vector<Cost>
      includes;  ///< The most bytes first. Those that alone bring nothing are left out.
  std::uint32_t sources = 0;
  std::uint64_t bytes = 0;  ///< All that the commands read.
};

/// Of the headers that `ranked` has by FileId, and of the includes in such files; at most `most` of
/// each, unless that is 0.
Costs costsOf(const Graph& graph, const std::vector<bool>& ranked, std::size_t most, unsigned jobs);

}  // namespace layerlint::explore
