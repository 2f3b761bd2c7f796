#pragma once

#include <vector>

#include "doxygen/merge/matching.h"

namespace layerlint::doxygen {

/// Sets Match::file wherever two constraints leave one candidate: no two documents are the same
/// file, and the edges must agree with the include lines of the sources. Other matches stay
/// ambiguous.
void disambiguate(const Output& output, const Graph& graph, std::vector<Match>& matches);

}  // namespace layerlint::doxygen
