#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace layerlint {

/// Tells a source's code from its comments and directives, from any place between two of them.
/// Unlike a lexer it costs nothing to set up, and is meant to stop after a few pieces.
class RawLexer {
 public:
  enum class Kind : std::uint8_t { End, Comment, Directive, Word, Literal, Mark };

  struct RawToken {
    Kind kind = Kind::End;
    std::size_t offset = 0;
    std::string_view text;  ///< A directive runs to the end of its last line.

    bool isCode() const { return kind >= Kind::Word; }
    bool is(char mark) const { return kind == Kind::Mark && text[0] == mark; }
    std::size_t end() const { return offset + text.size(); }
  };

  explicit RawLexer(std::string_view source, std::size_t from = 0) : source_(source), at_(from) {}

  RawToken next();
  /// Skips comments and directives. Gives the end if there is no code before `limit`.
  RawToken nextCode(std::size_t limit = std::string_view::npos);

 private:
  Kind skipPiece();
  bool skipComment();            ///< At a slash.
  bool skipContinuation();       ///< At a backslash.
  bool stepOverContinuedLine();  ///< At the end of a line of a `//` comment.
  void skipDirective();
  void skipQuoted();
  Kind skipWord();

  std::string_view source_;
  std::size_t at_;
};

}  // namespace layerlint
