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

/// The include graph as Doxygen wrote it, in Doxygen's own paths. See doxygen_graph.h.
struct DoxygenGraph;

struct Request {
  /// Existing output, or Doxyfiles. If there are none, Doxygen is run on the snapshot's files.
  std::vector<std::string> paths;
  Cache cache;
  unsigned jobs = 1;
  unsigned timeoutSeconds = 0;  ///< For each run of Doxygen; 0 waits for ever.
};

/// Runs Doxygen, or reads its output. This runs concurrently with the scan, so it uses only the
/// project snapshot. Throws Error.
std::shared_ptr<const DoxygenGraph> loadGraph(const Request& request,
                                              const ProjectSnapshot& snapshot, Monitor& monitor);

/// Adds Doxygen's includes to the scan's graph and sets Graph::doxygen. Without a scan, `graph` has
/// only the project files and their text. Doxygen's edges from `outdated` files are ignored, since
/// it read them from disk. Returns notices for stderr.
std::vector<std::string> merge(const DoxygenGraph& doxygenGraph, const ProjectSnapshot& snapshot,
                               bool scanned, const PathSet& outdated, Graph& graph);

}  // namespace layerlint::doxygen
