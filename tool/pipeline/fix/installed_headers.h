#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// By FileId: the headers that the project may install, and all that they include. Those are what
/// the install rules of CMake or Meson in a build folder name, and what lies in an `include`
/// folder.
std::vector<bool> installedHeadersOf(const Graph& graph,
                                     const std::vector<std::string>& buildFolders);

}  // namespace layerlint
