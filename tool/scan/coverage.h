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
/// Adds to `notices` what falls short of a gap.
std::vector<Remark> findGaps(const Settings& settings, const Plan& plan, const ProjectTree& tree,
                             const Results& results, const Graph& graph,
                             std::vector<std::string>& notices);

/// The entries of the databases that have nothing to scan.
std::vector<std::string> coverageNotices(const Settings& settings, const Plan& plan);

}  // namespace layerlint::scan
