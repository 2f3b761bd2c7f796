#include "source/plain_lines.h"

#include <array>
#include <cstring>
#include <string_view>

#include "source/tokens.h"

namespace layerlint {
namespace {

constexpr auto kIsSpecial = [] {
  std::array<bool, 256> table{};
  for (const char character : {'\0', '\n', '\r', '"', '\'', '/', '\\'}) table[character] = true;
  return table;
}();

bool isBlank(char character) {
  return character == ' ' || character == '\t' || character == '\f' || character == '\v';
}

/// Each step returns false where only a lexer can tell what follows. The source ends in a NUL, so
/// one character can always be looked at.
class LineSkipper {
 public:
  LineSkipper(const std::string& source, std::size_t from)
      : at_(source.data() + from), line_(at_), end_(source.data() + source.size()) {}

  const char* run() {
    while (skipIndentation() && skipCode()) ++at_;
    return line_;
  }

 private:
  bool skipIndentation() {
    for (;;) {
      while (isBlank(*at_) || isLineEnd(*at_)) ++at_;
      line_ = at_;
      if (at_[0] != '/' || at_[1] != '*') return *at_ != '#' && *at_ != '%' && *at_ != '?';
      if (!skipBlockComment()) return false;
    }
  }

  /// Up to the end of the line.
  bool skipCode() {
    for (const char* code = at_;;) {
      while (!kIsSpecial[static_cast<unsigned char>(*at_)]) ++at_;
      if (isLineEnd(*at_)) return true;
      if (*at_ == '/') {
        if (at_[1] == '/') return skipLineComment();
        if (at_[1] != '*') {
          ++at_;
        } else if (!skipBlockComment()) {
          return false;
        }
      } else if (*at_ == '\'' && isInNumber(code)) {
        ++at_;
        continue;
      } else if (*at_ == '\0' || *at_ == '\\' || mayBeSpecialString(code) || !skipLiteral()) {
        return false;
      }
      code = at_;
    }
  }

  bool skipBlockComment() {
    for (at_ += 2; at_ < end_;) {
      const void* slash = std::memchr(at_ + 1, '/', end_ - at_ - 1);
      if (slash == nullptr) break;
      at_ = static_cast<const char*>(slash);
      if (isLineEnd(at_[-1]) && isContinued(at_ - (at_[-1] == '\n' && at_[-2] == '\r' ? 2 : 1))) {
        break;
      }
      if (at_[-1] != '*') continue;
      ++at_;
      return true;
    }
    return false;
  }

  bool skipLineComment() {
    at_ += std::strcspn(at_, "\r\n");
    return isLineEnd(*at_) && !isContinued(at_);
  }

  static bool isContinued(const char* lineEnd) {
    while (isBlank(lineEnd[-1])) --lineEnd;
    return lineEnd[-1] == '\\';
  }

  /// Whether the apostrophe is a digit separator. No token starts before `code` and reaches it.
  bool isInNumber(const char* code) const {
    const char* start = at_;
    while (start != code && (isIdentifierPart(start[-1]) || start[-1] == '\'')) --start;
    return *start >= '0' && *start <= '9' && isIdentifierPart(at_[1]);
  }

  /// A raw string, or the operand of `_Pragma`, `push_macro` or `pop_macro`.
  bool mayBeSpecialString(const char* code) const {
    if (*at_ != '"') return false;
    std::string_view before(code, at_);
    if (before.ends_with('R')) return true;
    before = before.substr(0, before.find_last_not_of("( \t") + 1);
    const std::string_view text(at_ + 1, end_);
    const bool followsComment = before.empty() && code != line_ && code[-1] == '/';
    return followsComment || before.ends_with("_Pragma") || before.ends_with("_macro") ||
           text.starts_with("push_macro") || text.starts_with("pop_macro");
  }

  /// A quote that is not closed, as in the prose of an `#if 0`, ends with its line.
  bool skipLiteral() {
    for (const char quote = *at_++; !isLineEnd(*at_);) {
      const char character = *at_++;
      if (character == quote) break;
      if (character == '\0') return false;
      if (character != '\\') continue;
      if (*at_ == '\\') {
        if (isBlank(at_[1]) || isLineEnd(at_[1])) return false;
      } else if (*at_ == '\0' || isBlank(*at_) || isLineEnd(*at_)) {
        return false;
      }
      ++at_;
    }
    return true;
  }

  const char* at_;
  const char* line_;  ///< No token of the current logical line starts before it.
  const char* end_;
};

}  // namespace

std::size_t skipPlainLines(const std::string& source, std::size_t from) {
  return LineSkipper(source, from).run() - source.data();
}

}  // namespace layerlint
