#pragma once

#include <clang/Lex/Preprocessor.h>

#include <cstdint>
#include <optional>
#include <string>

// For a preprocessor whose own support for C++20 modules is off, since that needs compiled
// interfaces. Only for the sources in this folder.

namespace layerlint {

/// Tokens that may be an import or a module declaration. The file's Program says whether they are.
struct ModuleLine {
  clang::SourceLocation keyword;  ///< The first one.
  std::uint32_t offset = 0;       ///< Of that keyword in its file, after any byte-order mark.
  std::string operand;            ///< With macros expanded, and without spaces and attributes.
  bool hasMacro = false;
};

/// Preprocesses up to the semicolon of the next such line. Nothing at the end of the source.
std::optional<ModuleLine> nextModuleLine(clang::Preprocessor& preprocessor);

/// A #define line for each macro that a file has defined, as opposed to the compiler or a flag.
std::string macrosOfSource(clang::Preprocessor& preprocessor);

/// Makes the preprocessor read the text next.
void enterText(clang::Preprocessor& preprocessor, const std::string& text);

}  // namespace layerlint
