#pragma once

#include <vector>

#include "check/finding.h"
#include "diff/diff.h"
#include "diff/graph_pair.h"
#include "report/baseline_file.h"

namespace layerlint::diff {

/// A finding that the other side lacks, or has in a smaller form.
struct NewFinding {
  Finding finding;
  const BaselineEntry* smaller = nullptr;  ///< Null for an SCC.
  std::vector<CycleEdge> newEdges;         ///< Of an SCC that has grown. Sorted.
};

/// An include on that line for which Side::isNew holds, or kNone.
IncludeId newIncludeAt(const Side& side, const Location& location);

/// Moves each finding to the new include that causes it, if there is one. The findings of one rule
/// that come to lie on one include become one. Sorted by place.
std::vector<ChangedFinding> placeOnCauses(const Side& side, std::vector<NewFinding> findings);

}  // namespace layerlint::diff
