#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/database/database.h"

namespace layerlint {

/// Replaces the source among a compiler's arguments, so that the commands of a target are equal.
constexpr std::string_view kSourceArgument = "<source>";

/// The part of a database entry's shell line that runs the compiler.
struct CompilerInvocation {
  std::string folder;  ///< Absolute, as is the source.
  std::string source;
  std::vector<std::string> arguments;    ///< The compiler first.
  std::vector<std::string> environment;  ///< "NAME=value", for what the line itself sets.
  /// The entry's file is a header, but its command is that of a source that includes the header.
  bool isForHeader = false;
};

/// Strips `sh -c`, `cd`, `env` and launchers such as ccache. Returns nullopt if the entry runs no
/// compiler: `ninja -t compdb` lists every edge of a build.
std::optional<CompilerInvocation> compilerInvocationOf(const DatabaseEntry& entry);

/// Whether this is a driver's invocation of its own front end, which Bear records too.
bool isCc1Invocation(const CompilerInvocation& invocation);

/// Throws Error if the flags depend on a command substitution.
void rejectCommandSubstitutions(const CompilerInvocation& invocation);

}  // namespace layerlint
