#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"
#include "scan/fs/project_tree.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// Finds the installed and staged copies of the project's headers. One that is certain becomes its
/// original in the graph, so that the rules hold for it. `notices` gets those that are not.
void resolveCopies(const Settings& settings, const ProjectTree& tree, Graph& graph,
                   std::vector<std::string>& notices);

}  // namespace layerlint::scan
