#pragma once

#include <vector>

#include "doxygen/merge/matching.h"

namespace layerlint::doxygen {

/// Turns candidates into files wherever evidence leaves just one: no two documents are the same
/// file, and the sources say who includes whom. It never guesses.
void settleCandidates(const Output& output, const Graph& graph, std::vector<Match>& matches);

}  // namespace layerlint::doxygen
