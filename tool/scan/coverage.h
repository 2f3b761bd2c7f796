#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"
#include "scan/plan.h"
#include "scan/project_tree.h"
#include "scan/results.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// All that should have been scanned and was not, one remark for one cause.
std::vector<Remark> findGaps(const Settings& settings, const Plan& plan, const ProjectTree& tree,
                             const Results& results, const Graph& graph);

/// What was scanned in a lesser way, or has nothing to scan.
std::vector<std::string> coverageNotices(const Settings& settings, const Plan& plan,
                                         const Graph& graph);

}  // namespace layerlint::scan
