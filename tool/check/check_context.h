#pragma once

#include <vector>

#include "config/rules.h"
#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

/// All that a check may look at.
struct CheckContext {
  const Graph& graph;
  const Rules& rules;
  const Targets& targets;
  /// By FileId: whether `exclude` names the file. Findings in such files are dropped.
  std::vector<bool> excluded;
  /// By FileId: whether the command line names the file. Empty if it names none.
  std::vector<bool> selected;
};

}  // namespace layerlint
