#pragma once

#include <cstdint>
#include <vector>

#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"

namespace layerlint::scan {

/// The include lines of one project file that no scan takes.
struct InactiveIncludes {
  std::uint32_t file = kNone;        ///< A FileRecord::id.
  std::vector<std::uint32_t> lines;  ///< Indexes into SourceText::includes.
  /// The first translation unit that reads the file, as an index into Results::commands, or kNone.
  std::uint32_t firstReader = kNone;
};

/// Covers `listedFiles` and every project file that a scan has visited, in the order of their ids.
/// Leaves out lines in `#if 0`, and lines whose header a macro names, which only taking the line
/// would reveal. `isRead` tells for every FileRecord::id whether a translation unit reads the file.
std::vector<InactiveIncludes> findInactiveIncludes(const Results& results, const ProjectTree& tree,
                                                   const std::vector<std::uint32_t>& listedFiles,
                                                   const std::vector<bool>& isRead);

}  // namespace layerlint::scan
