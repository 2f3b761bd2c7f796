#pragma once

#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// Makes each copy one file with its original, which must have the same text. `originalOf` is by
/// FileId, and kNone for a file that is no copy. All ids change, and each command reads what it
/// read before. It comes before any of Doxygen's evidence.
void mergeCopies(const std::vector<FileId>& originalOf, Graph& graph);

}  // namespace layerlint
