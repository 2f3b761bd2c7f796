#pragma once

#include <span>
#include <vector>

#include "diff/file_change.h"
#include "graph/graph.h"

namespace layerlint::diff {

/// One of two graphs of a project, with the counterparts that its parts have in the other. What is
/// new on the base's side is what the branch has removed, so one function serves both directions.
struct Side {
  const Graph& graph;
  const Graph& other;
  std::vector<FileId> otherFile;        ///< By FileId; kNone if the other graph lacks the file.
  std::vector<IncludeId> otherInclude;  ///< By IncludeId, likewise.
  std::vector<bool> isChanged;          ///< By FileId: the branch changes the file.

  /// The include is a hop that the other graph lacks.
  bool isAdded(IncludeId id) const;
  /// It is added, or it is active and its counterpart is not.
  bool isNew(IncludeId id) const;
};

/// The graphs of a base and of a branch. Files correspond by path, or through a rename. Includes
/// correspond if their two ends do, wherever their lines have moved.
struct GraphPair {
  GraphPair(const Graph& base, const Graph& branch, std::span<const FileChange> changes);

  Side before;
  Side after;
};

}  // namespace layerlint::diff
