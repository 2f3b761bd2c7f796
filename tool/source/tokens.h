#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace layerlint {

/// A preprocessing token of a directive.
struct Token {
  enum class Kind : std::uint8_t {
    End,
    Identifier,
    Number,
    String,
    Character,
    Punctuator,
    Counter,  ///< A use of __COUNTER__. Its text is the number of earlier uses in the directive.
  };

  Kind kind = Kind::End;
  bool hasSpaceBefore = false;
  bool isFinal = false;  ///< A macro's name within its own expansion: it never expands.
  std::string_view text;

  bool is(std::string_view spelling) const {
    return text.size() == spelling.size() && text[0] == spelling[0] && text == spelling;
  }
};

/// Splits a directive's operand for macro expansion and for evaluation. Unlike RawLexer, it knows
/// punctuators of several characters and keeps spacing. `text` has no comments or continuations,
/// as findDirectives() gives it, and must outlive the tokens.
std::vector<Token> tokenize(std::string_view text);

/// Empty if the text does not start with one.
std::string_view leadingIdentifier(std::string_view text);

}  // namespace layerlint
