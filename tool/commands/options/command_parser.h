#pragma once

#include <optional>
#include <string>

#include "commands/compile_flags.h"
#include "commands/database/shell_line.h"

namespace layerlint {

/// What a call means for its source. Nothing if that has no C preprocessor lines to scan: Fortran,
/// plain assembly. Response files must have been expanded. Each argument is followed, known not to
/// matter, or listed as unfollowed. Throws Error for flags that would leave the scan meaningless.
std::optional<CompileFlags> parseCommand(const CompilerCall& call);

/// The variables of this process that parseCommand reads, with their values.
std::string includePathVariables();

}  // namespace layerlint
