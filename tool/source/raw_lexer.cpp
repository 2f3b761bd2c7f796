#include "source/raw_lexer.h"

#include <algorithm>

#include "source/tokens.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// In stretches, so that a file whose lines end in `\r` is not searched to its end for each line.
std::size_t endOfLine(std::string_view source, std::size_t from) {
  constexpr std::size_t kStretch = 256;
  for (; from < source.size(); from += kStretch) {
    const std::string_view stretch = source.substr(from, kStretch);
    const std::size_t feed = stretch.find('\n');
    const std::size_t end = std::min(feed, stretch.substr(0, feed).find('\r'));
    if (end != npos) return from + end;
  }
  return source.size();
}

}  // namespace

RawLexer::RawToken RawLexer::next() {
  while (at_ < source_.size()) {
    if (static_cast<unsigned char>(source_[at_]) <= ' ') {
      ++at_;
    } else if (source_[at_] != '\\' || !skipContinuation()) {
      const std::size_t start = at_;
      const Kind kind = skipPiece();
      return {kind, start, source_.substr(start, at_ - start)};
    }
  }
  return {Kind::End, source_.size()};
}

RawLexer::RawToken RawLexer::nextCode(std::size_t limit) {
  RawToken piece = next();
  while (piece.kind != Kind::End && !piece.isCode() && piece.offset < limit) piece = next();
  return piece.offset < limit ? piece : RawToken{Kind::End, source_.size()};
}

RawLexer::Kind RawLexer::skipPiece() {
  const char first = source_[at_];
  if (isIdentifierPart(first)) return skipWord();
  if (first == '/' && skipComment()) return Kind::Comment;
  if (first == '#') {
    skipDirective();
    return Kind::Directive;
  }
  if (first == '"' || first == '\'') {
    skipQuoted();
    return Kind::Literal;
  }
  ++at_;
  return Kind::Mark;
}

bool RawLexer::skipContinuation() {
  const std::size_t end = source_.find_first_not_of(" \t", at_ + 1);
  if (end == npos || !isLineEnd(source_[end])) return false;
  at_ = end + (source_.substr(end).starts_with("\r\n") ? 2 : 1);
  return true;
}

bool RawLexer::skipComment() {
  if (at_ + 1 == source_.size()) return false;
  if (source_[at_ + 1] == '*') {
    // Slashes are rarer than stars in a comment.
    std::size_t slash = source_.find('/', at_ + 3);
    while (slash != npos && source_[slash - 1] != '*') slash = source_.find('/', slash + 1);
    at_ = slash == npos ? source_.size() : slash + 1;
    return true;
  }
  if (source_[at_ + 1] != '/') return false;
  do {
    at_ = endOfLine(source_, at_);
  } while (at_ < source_.size() && stepOverContinuedLine());
  return true;
}

bool RawLexer::stepOverContinuedLine() {
  const std::size_t last = source_.find_last_not_of(" \t", at_ - 1);
  if (source_[last] != '\\') return false;
  at_ = last;
  return skipContinuation();
}

void RawLexer::skipDirective() {
  while (at_ < source_.size() && !isLineEnd(source_[at_])) {
    const char character = source_[at_];
    if (character == '"' || character == '\'') {
      skipQuoted();
    } else if (character == '/' ? !skipComment() : character != '\\' || !skipContinuation()) {
      ++at_;
    }
  }
}

/// A quote that is not closed, as in the prose of an `#if 0`, ends with its line.
void RawLexer::skipQuoted() {
  const char quote = source_[at_++];
  while (at_ < source_.size() && !isLineEnd(source_[at_])) {
    if (source_[at_] == '\\' && skipContinuation()) continue;
    const char character = source_[at_++];
    if (character == quote) return;
    if (character == '\\' && at_ < source_.size()) ++at_;
  }
}

RawLexer::Kind RawLexer::skipWord() {
  const std::size_t start = at_;
  const bool isNumber = isDigit(source_[at_]);
  while (at_ < source_.size() &&
         (isIdentifierPart(source_[at_]) || (isNumber && source_[at_] == '\''))) {
    ++at_;
  }
  if (isNumber) return Kind::Literal;
  if (at_ == source_.size() || source_[at_] != '"') return Kind::Word;

  constexpr std::string_view kRawPrefixes[] = {"R", "LR", "uR", "UR", "u8R"};
  constexpr std::size_t kLongestDelimiter = 16;
  const std::size_t open = source_.substr(at_, kLongestDelimiter + 2).find('(');
  if (open == npos || std::ranges::count(kRawPrefixes, source_.substr(start, at_ - start)) == 0) {
    return Kind::Word;
  }
  const std::string closing = concat(')', source_.substr(at_ + 1, open - 1), '"');
  const std::size_t close = source_.find(closing, at_ + open);
  at_ = close == npos ? source_.size() : close + closing.size();
  return Kind::Literal;
}

}  // namespace layerlint
