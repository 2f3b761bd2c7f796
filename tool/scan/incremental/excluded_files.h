#pragma once

#include <cstdint>
#include <vector>

#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"

namespace layerlint::scan {

/// The excluded files that no command reads and that some checked file leads to, by any lines, as
/// far as the results go. Sorted. `isExcluded` is by FileRecord::id, and may be short.
std::vector<std::uint32_t> findReachedFiles(const Results& results, const ProjectTree& tree,
                                            const std::vector<bool>& isExcluded);

}  // namespace layerlint::scan
