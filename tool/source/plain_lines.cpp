#include "source/plain_lines.h"

#include <array>
#include <cstring>
#include <string_view>

#include "source/lexical_rules.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr auto kIsSpecial = [] {
  std::array<bool, 256> table{};
  for (const char character : {'\0', '\n', '\r', '"', '\'', '/', '\\'}) table[character] = true;
  return table;
}();

/// Each `skip` function returns false where only a lexer can tell what follows. The source ends in
/// a NUL, so one character of lookahead is always safe.
class LineSkipper {
 public:
  LineSkipper(const std::string& source, std::size_t from)
      : source_(source), at_(source.data() + from), line_(at_) {}

  const char* run(const char* limit) {
    while (skipIndentation() && skipCode() && at_ <= limit) ++at_;
    return line_;
  }

 private:
  bool skipIndentation() {
    for (;;) {
      while (isHorizontalSpace(*at_) || isLineEnd(*at_)) ++at_;
      line_ = at_;
      if (at_[0] != '/' || at_[1] != '*') {
        const bool mayBeSpace = (*at_ & 0x80) != 0;  // Such as a no-break space.
        return !mayBeSpace && *at_ != '#' && *at_ != '%' && *at_ != '?' && !mayBeModuleLine();
      }
      if (!skipBlockComment()) return false;
    }
  }

  bool mayBeModuleLine() const {
    if (*at_ != 'e' && *at_ != 'i' && *at_ != 'm') return false;
    std::string_view rest = source_.substr(at_ - source_.data());
    if (rest.starts_with("export")) {
      rest.remove_prefix(std::string_view("export").size());
      while (!rest.empty() && isHorizontalSpace(rest[0])) rest.remove_prefix(1);
      if (rest.empty() || !isIdentifierPart(rest[0])) return true;
    }
    return rest.starts_with("import") || rest.starts_with("module");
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
    const std::size_t end = endOfBlockComment(source_, at_ - source_.data());
    if (end != npos) at_ = source_.data() + end;
    return end != npos;
  }

  bool skipLineComment() {
    at_ += std::strcspn(at_, "\r\n");
    return isLineEnd(*at_) && findContinuation(source_, at_ - source_.data()) == npos;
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
    const std::string_view text = source_.substr(at_ + 1 - source_.data());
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
        if (isHorizontalSpace(at_[1]) || isLineEnd(at_[1])) return false;
      } else if (*at_ == '\0' || isHorizontalSpace(*at_) || isLineEnd(*at_)) {
        return false;
      }
      ++at_;
    }
    return true;
  }

  std::string_view source_;
  const char* at_;
  const char* line_;  ///< No token of the current logical line starts before it.
};

}  // namespace

std::size_t skipPlainLines(const std::string& source, std::size_t from, std::size_t limit) {
  return LineSkipper(source, from).run(source.data() + limit) - source.data();
}

}  // namespace layerlint
