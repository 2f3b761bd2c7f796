#pragma once

#include <string>
#include <vector>

#include "config/rules.h"
#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

class FileSets;
struct Suppression;

/// The input of every check.
struct CheckContext {
  const Graph& graph;
  const Rules& rules;
  const Targets& targets;
  FileSets& sets;
  /// False under --no-scan, where the graph is Doxygen's alone.
  bool scanned = true;
  /// By FileId: whether `exclude` names the file. Findings in such files are dropped.
  std::vector<bool> excluded;
  /// By FileId: whether the command line names the file. Empty if it names none.
  std::vector<bool> selected;
  /// The suppressions that matched no finding of a rule or check that ran. Set only for a check
  /// with BuiltinCheck::checksSuppressions.
  std::vector<const Suppression*> unusedSuppressions;
  /// Where a check says what it could not decide. For stderr.
  mutable std::vector<std::string> notices;
};

}  // namespace layerlint
