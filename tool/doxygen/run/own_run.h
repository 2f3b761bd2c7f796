#pragma once

#include "doxygen/doxygen.h"
#include "doxygen/doxygen_graph.h"

namespace layerlint::doxygen {

/// Doxygen's graph of the snapshot's files, with the build's include folders and macros. Doxygen
/// reads minimized copies, and only of the files that have changed since the cached run. Throws
/// Error.
Output runOnCopy(const Request& request, const ProjectSnapshot& snapshot, Monitor& monitor);

}  // namespace layerlint::doxygen
