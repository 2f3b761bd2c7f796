#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace layerlint::cli {

/// Runs the subcommand that the arguments (without the program's name) ask for, and returns the
/// exit code.
int runCommandLine(std::vector<std::string> arguments);

/// For the manual page and for completion too. It belongs to the default command.
Flag cmakeFolderFlag();

}  // namespace layerlint::cli
