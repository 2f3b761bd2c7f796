#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scan/build/compile_flags.h"

namespace layerlint::scan {

/// What a command, run in `folder`, means for a source with that extension. Nothing if the source
/// has no C preprocessor lines to scan: Fortran, plain assembly. Response files must have been
/// expanded. Throws Error for flags that cannot be followed.
std::optional<CompileFlags> parseCommand(std::vector<std::string> arguments,
                                         const std::string& folder, std::string_view extension);

}  // namespace layerlint::scan
