#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/rules.h"
#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

/// An include line that breaks a rule.
struct Violation {
  IncludeId include = kNone;
  std::vector<std::string> rules;  ///< Sorted.
  std::vector<FileId> ends;        ///< The forbidden files that it leads to. Sorted.
  /// The includes on the way from its header to any of `ends`. Sorted.
  std::vector<IncludeId> laterHops;
  bool closesCycleOfFiles = false;  ///< Or of components, so that no folder is the right one.
};

/// The includes that break a rule or `include-cycle`, whatever a baseline or an exception says; of
/// a cycle, those whose removal would end it. An include with an allow comment is meant to stay,
/// and is left out. With `onlyRule`, no other rule counts.
std::vector<Violation> findViolations(const Graph& graph, const Rules& rules,
                                      const Targets& targets, std::string_view onlyRule = {});

/// By FileId: the files whose symbols decide on the violations' remedies.
std::vector<bool> filesAround(const Graph& graph, const std::vector<Violation>& violations);

}  // namespace layerlint
