#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "symbols/index_units.h"

namespace layerlint {

/// Headers that several translation units with the same flags all read, and that are worth parsing
/// once for them, into a precompiled header.
struct SharedHeaders {
  std::uint32_t parent = kNone;  ///< The entry whose precompiled header this one extends.
  unsigned depth = 0;
  std::vector<FileId> files;         ///< Sorted, with those of the parent.
  std::vector<std::uint32_t> units;  ///< Indexes of the units that read them all.
};

/// A forest, with each parent before its children. A unit is best served by the last entry that has
/// it.
std::vector<SharedHeaders> findSharedHeaders(const Graph& graph,
                                             std::span<const IndexUnit* const> units);

}  // namespace layerlint
