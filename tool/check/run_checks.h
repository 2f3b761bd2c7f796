#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "config/rules.h"
#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

/// Whether a check has not looked at a file, given by its name, since that was not parsed. That
/// there is no finding then says nothing of an allow comment or of a baseline's entry.
using Unjudged = std::function<bool(std::string_view check, const std::string& file)>;

struct CheckResult {
  std::vector<Finding> findings;     ///< Sorted by place, with the suppressed ones.
  std::vector<std::string> notices;  ///< For stderr.
  std::vector<Finding> onlyCounted;  ///< See Finding::countedIncludes.
  Unjudged isUnjudged;

  std::size_t countedIncludes() const;
};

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
