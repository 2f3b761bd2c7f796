#pragma once

#include <string>
#include <vector>

#include "doxygen/doxygen_graph.h"

namespace layerlint::doxygen {

/// Reads one file of Doxygen's, or all that bear on includes in a folder and below it. Each run of
/// Doxygen that the folder holds gives an Output. Throws Error if there is none, or one is damaged.
std::vector<Output> readOutputs(const std::string& path);

}  // namespace layerlint::doxygen
