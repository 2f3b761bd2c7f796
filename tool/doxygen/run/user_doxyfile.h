#pragma once

#include <string>

#include "doxygen/doxygen_graph.h"
#include "support/monitor.h"

namespace layerlint::doxygen {

/// By its contents, since a Doxyfile can have any name.
bool isDoxyfile(const std::string& path);

/// Runs Doxygen with the file's inputs, excludes and macros, and none of its other settings: so
/// nothing is written into the project, and no filter is run. Throws Error.
Output runUserDoxyfile(const std::string& path, const std::string& root, unsigned timeoutSeconds,
                       Monitor& monitor);

}  // namespace layerlint::doxygen
