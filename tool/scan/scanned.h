#pragma once

#include "commands/build_model.h"
#include "graph/graph.h"
#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// A finished scan, and the graph that was made of it.
struct Scanned {
  const Settings& settings;
  const BuildModel& model;
  const Results& results;
  const ProjectTree& tree;
  const Graph& graph;
  const Overlays& overlays;
};

}  // namespace layerlint::scan
