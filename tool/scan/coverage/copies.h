#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"
#include "scan/fs/project_tree.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// Finds the installed and staged copies of the project's headers. A certain copy is merged into
/// its original, so that the rules apply to it. A possible copy gets a notice.
void resolveCopies(const Settings& settings, const ProjectTree& tree, Graph& graph,
                   std::vector<std::string>& notices);

}  // namespace layerlint::scan
