#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "commands/compilers/toolchain.h"
#include "support/files.h"
#include "support/location.h"

namespace layerlint {

/// A place, in a form that can be cached. The path is real, or empty.
struct Spot {
  std::string path;
  Position position;

  Location location() const { return {path, position}; }
  bool operator==(const Spot&) const = default;
  void fields(auto& visit) { visit(path, position); }
};

struct ParseError {
  enum class Kind : std::uint8_t {
    None,
    Code,
    /// A header that is not found, an #error or an unusable flag: the code was not put to the test.
    Setting,
  };

  Kind kind = Kind::None;
  /// It is about a name that a missing include would explain, in any compiler.
  bool lacksDeclaration = false;
  Spot spot;
  std::string message;
  std::vector<Spot> includeStack;  ///< From `spot` outward.
  std::vector<Spot> notes;
  std::vector<Spot> noteStacks;  ///< The same for each of its notes, one after another.

  void fields(auto& visit) {
    visit(kind, lacksDeclaration, spot, message, includeStack, notes, noteStacks);
  }
};

struct ParseResult {
  ParseError firstError;
  std::vector<Spot> errors;  ///< The places of the first few hundred.
  /// The using-directives at namespace scope outside system headers, with the namespace as written.
  std::vector<std::pair<Spot, std::string>> usings;
  /// The real path of each file that was read, and the hash of its contents.
  std::vector<std::pair<std::string, std::uint64_t>> inputs;
};

/// Compiles a file that includes `path` and does nothing else, as far as its syntax and semantics.
/// It has Clang's macros and builtin headers, and the toolchain's other folders. Throws Error.
ParseResult parseAlone(const std::string& path, const CompileFlags& flags,
                       const Toolchain& toolchain, const Overlays& overlays);

}  // namespace layerlint
