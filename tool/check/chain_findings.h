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

/// The File::name of each file, sorted and without duplicates.
std::vector<std::string> namesOf(const Graph& graph, std::span<const FileId> files);

/// A finding on the chain's first line, with a note for each further hop and for the evidence.
Finding findingFor(const Graph& graph, const Chain& chain, std::string message);

/// Puts the finding on the first hop, with a note for each further one.
void addHops(const Graph& graph, std::span<const IncludeId> hops, Finding& finding);

/// Adds notes on the evidence for the chain (Doxygen, borrowed flags, configurations), and marks
/// the finding inactive if the chain is.
void noteEvidence(const Graph& graph, const Chain& chain, Finding& finding);

/// Adds a note that lists the configurations, unless the set has all of them or none.
void noteConfigurations(const Graph& graph, ConfigurationSet configurations, Finding& finding);

}  // namespace layerlint
