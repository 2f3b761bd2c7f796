#pragma once

#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// Merges each copy into its original, which must have the same text. `originalOf` is by FileId,
/// and kNone for a file that is no copy. All ids change; each edge keeps its kind, and each
/// translation unit reads what it read before. Call it before Doxygen's graph is merged.
void mergeCopies(const std::vector<FileId>& originalOf, Graph& graph);

}  // namespace layerlint
