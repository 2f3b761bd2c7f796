#pragma once

#include <vector>

#include "check/finding.h"
#include "config/rules.h"
#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

/// The findings about where includes lead, suppressed ones too: those of the rules, and of the
/// built-in checks that are on and have BuiltinCheck::marksEdges. Symbols are not judged, and
/// mistakes in the rules are overlooked.
std::vector<Finding> edgeFindingsOf(const Graph& graph, Rules rules, const Targets& targets);

/// The edges of the include line whose header name is at that place.
std::vector<IncludeId> includesAt(const Graph& graph, const Location& location);

/// The include that a chain's finding sits on; kNone for a finding of another kind.
IncludeId firstHopOf(const Graph& graph, const Finding& finding);

/// Every include on any path from a finding's first hop to one of its forbidden files, the first
/// hop first. The finding itself shows only one such path.
std::vector<IncludeId> hopsToEnds(const Graph& graph, IncludeId firstHop, const Finding& finding);

/// Whether the file is one of the forbidden ones that the finding's chain leads to.
bool isEndOf(const Graph& graph, const Finding& finding, FileId file);

}  // namespace layerlint
