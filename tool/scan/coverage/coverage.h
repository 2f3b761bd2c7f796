#pragma once

#include <string>
#include <vector>

#include "commands/build_model.h"
#include "graph/graph.h"
#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// Everything that should have been scanned and was not, with one diagnostic for each cause. Lesser
/// omissions are appended to `notices`.
std::vector<Diagnostic> findGaps(const Settings& settings, const BuildModel& model,
                                 const ProjectTree& tree, const Results& results,
                                 const Graph& graph, std::vector<std::string>& notices);

/// Notices about the database entries that have nothing to scan.
std::vector<std::string> coverageNotices(const Settings& settings, const BuildModel& model);

}  // namespace layerlint::scan
