#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"
#include "scan/fs/project_tree.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// Notices of files that the compiler reads and that look like the project's, but are not: no glob
/// of the rules can match them.
std::vector<std::string> leftOutNotices(const Settings& settings, const ProjectTree& tree,
                                        const Graph& graph);

}  // namespace layerlint::scan
