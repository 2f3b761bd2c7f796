#pragma once

#include <cstddef>
#include <vector>

#include "check/finding.h"
#include "graph/graph.h"
#include "report/baseline_file.h"

namespace layerlint {

/// Follows moved files, folders, components and layers, from the findings alone. A name of the
/// entries that the project no longer has is replaced by a name that the entries lack and that has
/// like findings. No two get the same name, so the entries cover no more than they did. Returns how
/// many entries have changed.
std::size_t followRenames(std::vector<BaselineEntry>& entries, const std::vector<Finding>& findings,
                          const Graph& graph);

}  // namespace layerlint
