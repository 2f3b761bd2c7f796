#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace layerlint::explore {

/// The include folders that the project's includes imply, from the root, the most used first. The
/// graph comes from a scan with no build and no include folders.
std::vector<std::string> findIncludeFolders(const Graph& graph);

}  // namespace layerlint::explore
