#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "commands/compile_flags.h"
#include "support/files.h"
#include "support/location.h"

namespace layerlint {

namespace scan {
class PreparedCompiler;
}

struct PreprocessorInput {
  std::string source;  ///< Empty for a translation unit of forced includes only.
  CompileFlags flags;
  scan::PreparedCompiler* compiler = nullptr;
};

/// Hashes of what a translation unit preprocesses to. Edits move lines and respell paths, so
/// `__LINE__` (outside an #if), `__FILE__` and the date each have one fixed value.
struct TokenDigest {
  struct File {
    std::uint64_t tokens = 0;
    std::set<std::string> headers;  ///< The real paths of the headers that the file includes.
    unsigned entries = 0;
  };

  std::uint64_t tokens = 0;           ///< With the pragmas, in order.
  std::uint64_t macros = 0;           ///< The macros that are defined at the end.
  std::map<std::string, File> files;  ///< By real path.
  Diagnostic error;                   ///< The first error; without a message if none.
  bool isCutShort = false;            ///< An error has stopped the preprocessor.
};

/// Runs Clang's preprocessor with the macros, answers and folders of the unit's own compiler. The
/// definitions of `ignoredMacros` are left out of TokenDigest::macros. Throws Error.
TokenDigest digestTokens(const PreprocessorInput& unit, const Overlays& overlays,
                         const std::set<std::string>& ignoredMacros);

}  // namespace layerlint
