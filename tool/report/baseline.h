#pragma once

#include <string>
#include <vector>

#include "check/finding.h"
#include "check/run_checks.h"
#include "graph/graph.h"
#include "report/baseline_file.h"

namespace layerlint {

/// Marks the findings that the baseline at `path` knows as suppressed. Returns notices for stderr,
/// such as the entries that are fixed. The finding of an SCC with a new edge moves to that edge's
/// line in `graph`, and the findings stay sorted. A new inactive SCC around a known one is added.
/// Throws Error.
std::vector<std::string> applyBaseline(const std::string& path, std::vector<Finding>& findings,
                                       const Graph& graph = {}, const Unjudged& isUnjudged = {});

/// Where entries name a copy that `graph` counts as its original, they name the original instead.
std::vector<BaselineEntry> withOriginals(std::vector<BaselineEntry> entries, const Graph& graph);

/// Whether a baseline may hold the finding: it is neither suppressed nor a gap.
bool isRecordable(const Finding& finding);

/// An entry for each finding that is recordable; for an SCC, one for each edge.
std::vector<BaselineEntry> recordBaseline(std::vector<Finding> findings);

/// What is left of the entries: each is dropped, or cut down to what the findings still need. A
/// SCC that is held by its members becomes the edges that it has among them today.
std::vector<BaselineEntry> pruneBaseline(const std::vector<BaselineEntry>& entries,
                                         std::vector<Finding> findings,
                                         const Unjudged& isUnjudged = {});

}  // namespace layerlint
