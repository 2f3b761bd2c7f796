#pragma once

#include <cstddef>
#include <string_view>

// The lexical rules of C++ that do not depend on flags, stated once. Three readers build on them:
//
//   findDirectives (directives.h)  the exact list of a file's directives. It gives Clang's lexer
//                                  the few lines that skipPlainLines (plain_lines.h) stops at.
//   RawLexer (raw_lexer.h)         the comments and the code around those directives.
//   tokenize (tokens.h)            the preprocessing tokens of one directive's operand.
//
// Each `endOf` function takes the offset of a token's first character, and returns the offset after
// its last one.

namespace layerlint {

inline bool isLineEnd(char character) {
  return character == '\n' || character == '\r';
}

inline bool isHorizontalSpace(char character) {
  return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

inline bool isDigit(char character) {
  return character >= '0' && character <= '9';
}

inline bool isIdentifierPart(char character) {
  const auto lower = static_cast<char>(character | 0x20);
  return (lower >= 'a' && lower <= 'z') || isDigit(character) || character == '_' ||
         character == '$' || (character & 0x80) != 0;
}

/// Skips any line continuations at `at`. A continuation is a backslash, optional spaces and a line
/// end.
std::size_t skipContinuations(std::string_view text, std::size_t at);

/// The offset of the backslash that continues the line which ends at `lineEnd`, or npos.
inline std::size_t findContinuation(std::string_view text, std::size_t lineEnd) {
  while (lineEnd > 0 && isHorizontalSpace(text[lineEnd - 1])) --lineEnd;
  return lineEnd > 0 && text[lineEnd - 1] == '\\' ? lineEnd - 1 : std::string_view::npos;
}

/// npos if the comment is not closed.
std::size_t endOfBlockComment(std::string_view text, std::size_t start);

/// The comment includes continued lines, but not its last line end.
std::size_t endOfLineComment(std::string_view text, std::size_t start);

/// A preprocessing number, such as `1'000` or `0x1p-3f`.
std::size_t endOfNumber(std::string_view text, std::size_t start);

struct QuotedLiteral {
  std::size_t end = 0;
  bool isClosed = false;  ///< If not, as in the prose of an `#if 0`, it ends with its line.
};

/// A string or character literal that is not raw, from its opening quote.
QuotedLiteral scanQuotedLiteral(std::string_view text, std::size_t quote);

}  // namespace layerlint
