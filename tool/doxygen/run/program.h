#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "doxygen/doxygen_graph.h"
#include "support/monitor.h"

namespace layerlint::doxygen {

struct Program {
  std::string path;
  unsigned timeoutSeconds;  ///< For each run; 0 waits for ever.
  Monitor& monitor;         ///< Gets a note when a run takes long.
};

/// The doxygen on PATH. Throws Error, saying how to get one.
Program findProgram(unsigned timeoutSeconds, Monitor& monitor);

/// Returns what Doxygen prints. Throws Error with its message if it fails.
std::string runProgram(const Program& program, std::vector<std::string> arguments,
                       const std::string& folder, std::string input = {});

/// Runs Doxygen in `folder` for the include graph alone, and reads the XML that it writes into
/// `scratch`. `settings` say what to read and how to preprocess it. Throws Error.
Output runForIncludes(const Program& program, std::string_view settings, const std::string& folder,
                      const std::string& scratch);

}  // namespace layerlint::doxygen
