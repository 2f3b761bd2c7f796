#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "doxygen/testimony.h"

namespace layerlint::doxygen {

/// The doxygen on PATH. Throws Error, saying how to get one.
std::string findProgram();

/// Returns what Doxygen prints. Throws Error with its message if it fails.
std::string runProgram(std::vector<std::string> arguments, const std::string& folder,
                       std::string input = {});

/// Runs Doxygen in `folder` for the include graph alone, and reads the XML that it writes into
/// `scratch`. `settings` say what to read and how to preprocess it. Throws Error.
Output runForIncludes(const std::string& program, std::string_view settings,
                      const std::string& folder, const std::string& scratch);

}  // namespace layerlint::doxygen
