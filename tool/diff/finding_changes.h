#pragma once

#include <vector>

#include "check/finding.h"
#include "diff/diff.h"
#include "diff/graph_pair.h"

namespace layerlint::diff {

/// Compares the findings of two graphs under the same rules. A finding is new if a baseline of the
/// base, with the files' new names, would not hide it. It is fixed if nothing of it is left.
/// `former` are further findings, of the base under its own rules or of a merge's other parents:
/// they are not new, and cannot be fixed.
FindingChanges compareFindings(const GraphPair& graphs, const std::vector<Finding>& before,
                               const std::vector<Finding>& former,
                               const std::vector<Finding>& after);

}  // namespace layerlint::diff
