#pragma once

#include <string>
#include <vector>

#include "diff/diff.h"
#include "diff/graph_pair.h"

namespace layerlint::diff {

/// A graph's files, gathered into layers or folders.
struct Groups {
  const Graph& graph;
  std::vector<std::string> names;  ///< By FileId; empty for a file in no group.
  std::vector<bool> excluded;      ///< By FileId. The includes in these files make no edges.
};

/// Puts each file of `side` that is in none of its `own` groups into that of its counterpart.
void adoptGroups(const Side& side, const Groups& other, Groups& own);

/// The edges between groups that `own` has and `other` lacks, sorted.
std::vector<EdgeChange> edgesOnlyIn(const Groups& own, const Groups& other);

/// The includes in the project's own files that the other side lacks.
std::vector<IncludeChange> includesOnlyIn(const Side& side, const std::vector<bool>& excluded);

}  // namespace layerlint::diff
