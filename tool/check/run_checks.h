#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "config/rules.h"
#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

struct CheckResult {
  std::vector<Finding> findings;     ///< Sorted by place, with the suppressed ones.
  std::vector<std::string> notices;  ///< For stderr.
  std::vector<Finding> onlyCounted;  ///< See Finding::countedIncludes.

  std::size_t countedIncludes() const;
};

/// False if the check needs symbols and the index lacks the file. That the check has no finding
/// there then says nothing of an allow comment or a baseline's entry.
bool isJudged(const Graph& graph, std::string_view check, FileId file);

/// Sorts by location, in the same order on every run.
void sortFindings(std::vector<Finding>& findings);

/// What to do about mistakes in the rules that only the graph shows, such as a set that matches no
/// file.
enum class Mistakes { Throw, Overlook };

/// Runs every rule and built-in check that is on. For `scanned` and `selected`, see CheckContext.
/// Throws Error for errors in the rules, unless `mistakes` is Overlook.
CheckResult runChecks(const Graph& graph, const Rules& rules, const Targets& targets, bool scanned,
                      Mistakes mistakes = Mistakes::Throw, std::vector<bool> selected = {});

}  // namespace layerlint
