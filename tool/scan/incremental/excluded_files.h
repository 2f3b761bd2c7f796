#pragma once

#include <cstdint>
#include <vector>

#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"

namespace layerlint::scan {

/// The excluded files that no translation unit reads, and that a checked file reaches through
/// active or inactive includes known so far. Sorted. `isExcluded` is by FileRecord::id; ids beyond
/// its end are not excluded.
std::vector<std::uint32_t> findReachedFiles(const Results& results, const ProjectTree& tree,
                                            const std::vector<bool>& isExcluded);

}  // namespace layerlint::scan
