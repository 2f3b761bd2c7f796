#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace layerlint {

/// Splits a source into comments, directives and code, starting between any two tokens. It costs
/// nothing to construct or copy, and so suits a look at the few tokens around a directive.
///
/// It is coarser than Clang's lexer: a punctuator is one character, a continuation splits an
/// identifier, and every `#` starts a directive. For the exact directives, call findDirectives().
class RawLexer {
 public:
  enum class Kind : std::uint8_t { End, Comment, Directive, Identifier, Literal, Punctuator };

  struct RawToken {
    Kind kind = Kind::End;
    std::size_t offset = 0;
    std::string_view text;  ///< A directive runs to the end of its last line, comments included.

    bool isCode() const { return kind >= Kind::Identifier; }
    bool is(char punctuator) const { return kind == Kind::Punctuator && text[0] == punctuator; }
    std::size_t end() const { return offset + text.size(); }
  };

  explicit RawLexer(std::string_view source, std::size_t from = 0) : source_(source), at_(from) {}

  RawToken next();
  /// Skips comments and directives. Returns End if no code starts before `limit`.
  RawToken nextCode(std::size_t limit = std::string_view::npos);
  /// Also finds the comments within directives.
  RawToken nextComment();

 private:
  bool skipSpace();
  Kind skipToken();
  Kind skipIdentifierOrRawString();
  void skipHeaderName();
  void skipDirective();

  std::string_view source_;
  std::size_t at_;
};

/// For each of the sorted `offsets`, the comment that contains it, or a token of kind End. To find
/// a keyword in comments, search the text first: most files lack it, and need no lexing.
std::vector<RawLexer::RawToken> commentsAround(std::string_view source,
                                               const std::vector<std::size_t>& offsets);

}  // namespace layerlint
