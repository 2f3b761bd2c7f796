#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "commands/compilers/toolchain.h"
#include "support/files.h"
#include "support/location.h"
#include "symbols/index_scope.h"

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
  UnitSymbols symbols;      ///< Empty after an error.
  Precompiled precompiled;  ///< For a job with an `output`.
  /// The job's `base` has put headers in an order that may matter. The rest is then incomplete.
  bool dependsOnOrder = false;
};

struct ParseJob {
  std::string source;  ///< The main file. If empty, one that only includes `header`.
  std::string header;
  const CompileFlags& flags;
  const Toolchain& toolchain;
  const Overlays& overlays;
  const IndexScope* scope = nullptr;  ///< Null if nothing is to be indexed.
  /// Skips the function bodies outside `scope`, and instantiates no function template.
  bool isQuick = false;
  const Precompiled* base = nullptr;  ///< A precompiled header to start from. Needs `isQuick`.
  std::string output;                 ///< Where to write a precompiled header. Needs `isQuick`.
};

/// Runs Clang's parser and semantic analysis. Uses Clang's macros and builtin headers, and the
/// toolchain's other folders. The result leaves out what came from `job.base`. Throws Error.
ParseResult parse(const ParseJob& job);

}  // namespace layerlint
