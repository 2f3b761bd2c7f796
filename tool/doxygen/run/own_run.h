#pragma once

#include "doxygen/doxygen.h"
#include "doxygen/doxygen_graph.h"

namespace layerlint::doxygen {

/// Doxygen's graph of the surveyed files, with the build's folders and macros. Doxygen reads a copy
/// of the preprocessor lines, and only of what has changed since the cached run. Throws Error.
Output runOnCopy(const Request& request, const ProjectSnapshot& snapshot, Monitor& monitor);

}  // namespace layerlint::doxygen
