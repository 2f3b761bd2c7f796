#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "check/finding.h"
#include "graph/chains/chains.h"

namespace layerlint {

constexpr std::size_t kMostNamesListed = 5;

/// "a, b, c and 4 more".
std::string listOf(std::vector<std::string> names);

/// Sorted.
std::vector<std::string> namesOf(const Graph& graph, std::span<const FileId> files);

/// A finding on the chain's first line, with a note for each further hop and for the evidence.
Finding findingFor(const Graph& graph, const Chain& chain, std::string message);

/// Puts the finding on the first hop, with a note for each further one.
void addHops(const Graph& graph, std::span<const IncludeId> hops, Finding& finding);

/// Says who saw the chain, and marks the finding if the chain is inactive.
void noteEvidence(const Graph& graph, const Chain& chain, Finding& finding);

/// Says which configurations see the finding, unless all do or none does.
void noteConfigurations(const Graph& graph, ConfigurationSet configurations, Finding& finding);

}  // namespace layerlint
