#include "source/raw_lexer.h"

#include <algorithm>
#include <string>

#include "source/lexical_rules.h"
#include "support/text.h"

namespace layerlint {

RawLexer::RawToken RawLexer::next() {
  if (!skipSpace()) return {Kind::End, source_.size()};
  const std::size_t start = at_;
  Kind kind = Kind::Directive;
  if (source_[at_] == '#') {
    skipDirective();
  } else {
    kind = skipToken();
  }
  return {kind, start, source_.substr(start, at_ - start)};
}

RawLexer::RawToken RawLexer::nextCode(std::size_t limit) {
  RawToken token = next();
  while (token.kind != Kind::End && !token.isCode() && token.offset < limit) token = next();
  return token.offset < limit ? token : RawToken{Kind::End, source_.size()};
}

RawLexer::RawToken RawLexer::nextComment() {
  while (skipSpace()) {
    const std::size_t start = at_;
    if (skipToken() == Kind::Comment) {
      return {Kind::Comment, start, source_.substr(start, at_ - start)};
    }
    if (source_[start] == '#') skipHeaderName();
  }
  return {Kind::End, source_.size()};
}

/// Returns whether a token follows.
bool RawLexer::skipSpace() {
  for (; at_ < source_.size(); ++at_) {
    if (source_[at_] == '\\') at_ = skipContinuations(source_, at_);
    if (at_ == source_.size()) break;
    if (static_cast<unsigned char>(source_[at_]) > ' ') return true;
  }
  return false;
}

RawLexer::Kind RawLexer::skipToken() {
  const char first = source_[at_];
  if (isDigit(first)) {
    at_ = endOfNumber(source_, at_);
    return Kind::Literal;
  }
  if (isIdentifierPart(first)) return skipIdentifierOrRawString();
  if (first == '"' || first == '\'') {
    at_ = scanQuotedLiteral(source_, at_).end;
    return Kind::Literal;
  }
  const char second = first == '/' && at_ + 1 < source_.size() ? source_[at_ + 1] : '\0';
  if (second == '/' || second == '*') {
    at_ = second == '/' ? endOfLineComment(source_, at_)
                        : std::min(endOfBlockComment(source_, at_), source_.size());
    return Kind::Comment;
  }
  ++at_;
  return Kind::Punctuator;
}

RawLexer::Kind RawLexer::skipIdentifierOrRawString() {
  const std::size_t start = at_;
  while (at_ < source_.size() && isIdentifierPart(source_[at_])) ++at_;
  if (at_ == source_.size() || source_[at_] != '"') return Kind::Identifier;

  constexpr std::string_view kRawPrefixes[] = {"R", "LR", "uR", "UR", "u8R"};
  constexpr std::size_t kLongestDelimiter = 16;
  const std::size_t open = source_.substr(at_, kLongestDelimiter + 2).find('(');
  if (open == npos || std::ranges::count(kRawPrefixes, source_.substr(start, at_ - start)) == 0) {
    return Kind::Identifier;
  }
  const std::string closing = concat(')', source_.substr(at_ + 1, open - 1), '"');
  const std::size_t close = source_.find(closing, at_ + open);
  at_ = close == npos ? source_.size() : close + closing.size();
  return Kind::Literal;
}

/// After a `#`, skips `include <name>` if that follows: a `//` in the name starts no comment.
void RawLexer::skipHeaderName() {
  std::size_t at = at_;
  const auto skipWhile = [&](const auto& test) {
    while (at < source_.size() && test(source_[at])) ++at;
  };
  skipWhile(isHorizontalSpace);
  const std::size_t start = at;
  skipWhile(isIdentifierPart);
  const std::string_view name = source_.substr(start, at - start);
  if (name != "include" && name != "include_next" && name != "import") return;
  skipWhile(isHorizontalSpace);
  if (!source_.substr(at).starts_with('<')) return;
  skipWhile([](char character) { return character != '>' && !isLineEnd(character); });
  if (source_.substr(at).starts_with('>')) at_ = at + 1;
}

void RawLexer::skipDirective() {
  ++at_;
  skipHeaderName();
  while (at_ < source_.size() && !isLineEnd(source_[at_])) {
    const std::size_t next = source_[at_] == '\\' ? skipContinuations(source_, at_) : at_;
    if (next == at_) {
      skipToken();
    } else {
      at_ = next;
    }
  }
}

std::vector<RawLexer::RawToken> commentsAround(std::string_view source,
                                               const std::vector<std::size_t>& offsets) {
  std::vector<RawLexer::RawToken> comments;
  comments.reserve(offsets.size());
  RawLexer lexer(source);
  RawLexer::RawToken comment{RawLexer::Kind::Comment};
  for (const std::size_t offset : offsets) {
    while (comment.kind != RawLexer::Kind::End && comment.end() <= offset) {
      comment = lexer.nextComment();
    }
    comments.push_back(comment.offset <= offset ? comment : RawLexer::RawToken());
  }
  return comments;
}

}  // namespace layerlint
