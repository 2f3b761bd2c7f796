#pragma once

#include <string>
#include <vector>

#include "commands/compilers/toolchain.h"

namespace layerlint {

/// Runs the toolchain's compiler once, on a few lines of our own, and fills in what it says: its
/// macros and folders, and its answers to the feature tests that standard libraries make. Returns
/// why that failed, or nothing.
std::string probeCompiler(Toolchain& toolchain);

/// Puts feature tests to the compiler, all at once. Those that it fails to answer are left out.
std::vector<Answer> askCompiler(const Toolchain& toolchain,
                                const std::vector<std::string>& questions);

}  // namespace layerlint
