#pragma once

#include <memory>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "graph/project_snapshot.h"
#include "support/cache.h"
#include "support/files.h"
#include "support/monitor.h"

namespace layerlint::doxygen {

/// Doxygen's graph, with its names mapped onto the checkout.
struct DoxygenGraph;

struct Request {
  /// Existing output, or Doxyfiles. If there are none, Doxygen is run on the survey's files.
  std::vector<std::string> paths;
  Cache cache;
  unsigned jobs = 1;
  unsigned timeoutSeconds = 0;  ///< For each run of Doxygen; 0 waits for ever.
};

/// Runs or reads Doxygen. It works beside the scan, so the survey is all that it knows.
/// Throws Error.
std::shared_ptr<const DoxygenGraph> loadGraph(const Request& request,
                                              const ProjectSnapshot& snapshot, Monitor& monitor);

/// Adds Doxygen's includes to the scan's graph and sets Graph::doxygen. Without a scan the graph
/// has only the project files and their text. `outdated` files have changed since Doxygen read
/// them, so its word on them does not count. Returns notices for stderr.
std::vector<std::string> merge(const DoxygenGraph& doxygenGraph, const ProjectSnapshot& snapshot,
                               bool scanned, const PathSet& outdated, Graph& graph);

}  // namespace layerlint::doxygen
