#pragma once

#include <optional>
#include <string>

#include "commands/compile_flags.h"
#include "commands/database/shell_line.h"

namespace layerlint {

/// Parses an invocation whose response files have been expanded. Each argument is applied, known to
/// be irrelevant, or listed in `unfollowed`. Returns nullopt for a language without the C
/// preprocessor, such as Fortran or plain assembly. Throws Error for flags that would make the scan
/// meaningless.
std::optional<CompileFlags> parseCommand(const CompilerInvocation& invocation);

/// The variables of this process that parseCommand reads, with their values.
std::string includePathVariables();

}  // namespace layerlint
