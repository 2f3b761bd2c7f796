#pragma once

#include <set>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "scan/settings.h"

namespace layerlint::test {

using Lines = std::set<std::string>;

/// For the project at `root`, with the database in `build`, and no cache.
scan::Settings scanSettings(const std::string& root, const std::string& build = "build");

Graph scanOnce(const scan::Settings& settings);

/// The same, but throws if a command was left to Clang's plain preprocessor.
Graph scanFast(const scan::Settings& settings);

/// "a.cpp:3 b.h" for each include of a project file that the compiler takes.
Lines takenIncludes(const Graph& graph);

/// "a.cpp#0 b.h:2:10 /usr/include/c.h" for each include that each command takes, in every file.
Lines includesByCommand(const Graph& graph);

/// All that the graph says, in its own order.
std::vector<std::string> describe(const Graph& graph);

/// The first few lines that only one side has; empty if they are equal.
std::string differences(const Lines& left, const Lines& right);

}  // namespace layerlint::test
