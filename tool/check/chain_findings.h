#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "graph/chains.h"
#include "graph/include_knots.h"

namespace layerlint {

/// "a, b, c and 4 more".
std::string listOf(std::vector<std::string> names);

/// Sorted.
std::vector<std::string> namesOf(const Graph& graph, std::span<const FileId> files);

/// A finding on the chain's first line, with a note for each further hop and for the evidence.
Finding findingFor(const Graph& graph, const Chain& chain, std::string message);

/// A finding on a line of the knot's cycle, with the other lines and the cut as notes. `members` is
/// what the knot ties ("files"), and `nameAt` names the member that a hop of the cycle leaves.
Finding findingFor(const Graph& graph, const IncludeKnot& knot, std::string_view members,
                   std::vector<std::string> memberNames,
                   const std::function<std::string(IncludeId)>& nameAt);

/// The same for a knot of files.
Finding findingFor(const Graph& graph, const IncludeKnot& knot);

/// Says which configurations see the finding, unless all do or none does.
void noteConfigurations(const Graph& graph, ConfigurationSet configurations, Finding& finding);

}  // namespace layerlint
