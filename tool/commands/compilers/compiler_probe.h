#pragma once

#include <string>
#include <vector>

#include "commands/compilers/toolchain.h"

namespace layerlint {

/// Preprocesses a generated input with the toolchain's compiler, and fills in the macros, the
/// include folders and the values of commonFeatureTests(). Returns why that failed, or an empty
/// string.
std::string probeCompiler(Toolchain& toolchain);

/// Evaluates feature tests in one run of the compiler. Tests that give no value are left out.
std::vector<Answer> askCompiler(const Toolchain& toolchain,
                                const std::vector<std::string>& featureTests);

}  // namespace layerlint
