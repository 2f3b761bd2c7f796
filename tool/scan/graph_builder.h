#pragma once

#include "commands/build_model.h"
#include "graph/graph.h"
#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// The graph that the results describe, without its gaps. It does not depend on the order in which
/// threads worked, nor on what earlier runs left in the results.
Graph buildGraph(const Settings& settings, const BuildModel& model, const ProjectTree& tree,
                 const Results& results);

}  // namespace layerlint::scan
