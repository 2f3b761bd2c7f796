#pragma once

#include <string>

#include "graph/graph.h"
#include "scan/settings.h"

namespace layerlint::test {

/// Runs each command of the database with its own compiler, which lists the files that it reads.
/// Returns those that only it or only the graph has; empty if they agree.
std::string differencesFromCompiler(const Graph& graph, const scan::Settings& settings);

}  // namespace layerlint::test
