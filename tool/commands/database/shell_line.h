#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/database/database.h"

namespace layerlint {

/// Stands for the source among a compiler's arguments, so that the commands of a target are equal.
constexpr std::string_view kSourceArgument = "<source>";

/// The part of a database entry's shell line that runs the compiler.
struct CompilerCall {
  std::string folder;  ///< Absolute, as is the source.
  std::string source;
  std::vector<std::string> arguments;    ///< The compiler first.
  std::vector<std::string> environment;  ///< "NAME=value", for what the line itself sets.
  /// The entry is about a header, and has the command of a source that includes it.
  bool isForHeader = false;
};

/// Takes off `sh -c`, `cd`, `env` and launchers such as ccache. Nothing if the entry runs no
/// compiler: `ninja -t compdb` lists every edge of a build.
std::optional<CompilerCall> compilerCallOf(const DatabaseEntry& entry);

/// Whether it is the call that a driver makes of its own front end, which Bear records too.
bool isInnerCall(const CompilerCall& call);

/// Throws Error if only running a shell would tell the call's flags.
void refuseSubstitutions(const CompilerCall& call);

}  // namespace layerlint
