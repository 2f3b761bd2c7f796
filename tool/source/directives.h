#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

/// A preprocessor line that can bear on what is included.
struct Directive {
  enum class Kind : std::uint8_t {
    Include,
    IncludeNext,
    Import,
    Define,
    Undef,
    If,
    Ifdef,
    Ifndef,
    Elif,
    Elifdef,
    Elifndef,
    Else,
    Endif,
    PragmaOnce,
    PushMacro,
    PopMacro,
    IndirectPragma,  ///< Code that may give push_macro or pop_macro to `_Pragma`.
    OpenWarning,     ///< A #warning whose `/*` opens a comment for GCC, and none for Clang.
    Unsupported,     ///< Only Clang's own preprocessor knows what it does. The text names it.
  };

  Kind kind;
  std::uint32_t hashOffset;     ///< In the source, of the `#`.
  std::uint32_t operandOffset;  ///< In the source, of what follows the directive's name.
  std::uint32_t operandEnd;
  std::uint32_t textOffset;  ///< The same operand in Directives::text.
  std::uint32_t textSize;
};

struct Directives {
  std::vector<Directive> list;
  /// The operands without comments and line continuations, their spaces reduced to one.
  std::string text;

  std::string_view operandOf(const Directive& directive) const {
    return std::string_view(text).substr(directive.textOffset, directive.textSize);
  }
};

/// With Clang's lexer, which gets only the lines that are not plain code, unless `lexesAll`. An
/// #ifdef or #else with no directive in it is left out.
Directives findDirectives(const std::string& source, bool lexesAll = false);

/// The comments among which `offsets` (sorted) fall: for each, its start, or npos if it is in none.
std::vector<std::size_t> commentsAround(const std::string& source,
                                        const std::vector<std::size_t>& offsets);

}  // namespace layerlint
