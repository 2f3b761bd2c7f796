#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "support/files.h"
#include "support/location.h"
#include "symbols/token_digest.h"

namespace layerlint {

/// Hashes of what a translation unit means, which do not depend on the order of its declarations.
struct ProgramDigest {
  /// By name: the definitions outside system headers, and all that they refer to, instantiations
  /// too. A hash covers what each name in the code resolves to, the types and their layouts.
  std::map<std::string, std::set<std::uint64_t>> entities;
  /// The variables that are initialised or destroyed when the program runs, in order.
  std::uint64_t initializers = 0;
  /// What the unit gives the program whether or not it is used: the definitions for the linker, and
  /// in order the variables that run code other than the standard library's.
  std::uint64_t effects = 0;
  Diagnostic error;  ///< The first error; without a message if none.
};

/// Runs Clang's parser and semantic analysis. A header below `root` never counts as a system
/// header. Throws Error.
ProgramDigest digestProgram(const PreprocessorInput& unit, const Overlays& overlays,
                            const std::string& root);

}  // namespace layerlint
