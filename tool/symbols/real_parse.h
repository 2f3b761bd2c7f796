#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "commands/compilers/toolchain.h"
#include "support/files.h"
#include "support/location.h"

namespace layerlint {

/// A Location that can be cached. The path is real, or empty.
struct StoredLocation {
  std::string path;
  Position position;

  Location location() const { return {path, position}; }
  bool operator==(const StoredLocation&) const = default;
  void fields(auto& visit) { visit(path, position); }
};

struct ParseError {
  enum class Kind : std::uint8_t {
    None,
    Code,
    /// A missing header, an #error or an unusable flag: the error says nothing about the code.
    Setting,
  };

  Kind kind = Kind::None;
  /// The error is about a name that a missing include would explain, in any compiler.
  bool lacksDeclaration = false;
  StoredLocation where;
  std::string message;
  std::vector<StoredLocation> includeStack;  ///< From `where` outward.
  std::vector<StoredLocation> notes;
  std::vector<StoredLocation> noteStacks;  ///< The include stacks of all notes, concatenated.

  void fields(auto& visit) {
    visit(kind, lacksDeclaration, where, message, includeStack, notes, noteStacks);
  }
};

struct ParseResult {
  ParseError firstError;
  std::vector<StoredLocation> errors;  ///< The locations of the first few hundred errors.
  /// The using-directives at namespace scope outside system headers, with the namespace as written.
  std::vector<std::pair<StoredLocation, std::string>> usings;
  /// The real path of each file that was read, and the hash of its contents.
  std::vector<std::pair<std::string, std::uint64_t>> inputs;
};

/// Runs Clang's parser and semantic analysis on a file that only includes `path`. Uses Clang's
/// macros and builtin headers, and the toolchain's other folders. Throws Error.
ParseResult parseAlone(const std::string& path, const CompileFlags& flags,
                       const Toolchain& toolchain, const Overlays& overlays);

}  // namespace layerlint
