#pragma once

#include <string>
#include <vector>

#include "commands/build_model.h"
#include "graph/graph.h"
#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// All that should have been scanned and was not, one remark for one cause.
/// Adds to `notices` what falls short of a gap.
std::vector<Diagnostic> findGaps(const Settings& settings, const BuildModel& model,
                                 const ProjectTree& tree, const Results& results,
                                 const Graph& graph, std::vector<std::string>& notices);

/// The entries of the databases that have nothing to scan.
std::vector<std::string> coverageNotices(const Settings& settings, const BuildModel& model);

}  // namespace layerlint::scan
