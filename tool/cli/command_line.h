#pragma once

#include <string>
#include <vector>

namespace layerlint::cli {

/// Runs the subcommand that the arguments (without the program's name) ask for, and returns the
/// exit code.
int runCommandLine(std::vector<std::string> arguments);

}  // namespace layerlint::cli
