#include "source/lexical_rules.h"

#include <algorithm>

#include "support/text.h"

namespace layerlint {
namespace {

/// In a continuation, Clang takes "\n\r" for one line end, as it does "\r\n".
bool isLineEndPair(char first, char second) {
  return isLineEnd(first) && isLineEnd(second) && first != second;
}

/// Searches in chunks, so that a file with "\r" line ends is not read to its end for each line.
std::size_t findLineEnd(std::string_view text, std::size_t from) {
  constexpr std::size_t kChunk = 256;
  for (; from < text.size(); from += kChunk) {
    const std::string_view chunk = text.substr(from, kChunk);
    const std::size_t lf = chunk.find('\n');
    const std::size_t end = std::min(lf, chunk.substr(0, lf).find('\r'));
    if (end != npos) return from + end;
  }
  return text.size();
}

}  // namespace

std::size_t skipContinuations(std::string_view text, std::size_t at) {
  while (at < text.size() && text[at] == '\\') {
    std::size_t end = at + 1;
    while (end < text.size() && isHorizontalSpace(text[end])) ++end;
    if (end == text.size() || !isLineEnd(text[end])) break;
    at = end + (end + 1 < text.size() && isLineEndPair(text[end], text[end + 1]) ? 2 : 1);
  }
  return at;
}

std::size_t endOfBlockComment(std::string_view text, std::size_t start) {
  // Slashes are rarer than stars in a comment.
  for (auto slash = text.find('/', start + 3); slash != npos; slash = text.find('/', slash + 1)) {
    std::size_t at = slash;  // Continuations may stand between the star and the slash.
    while (at != npos && isLineEnd(text[at - 1])) {
      at = findContinuation(text, at - (isLineEndPair(text[at - 2], text[at - 1]) ? 2 : 1));
    }
    if (at != npos && at >= start + 3 && text[at - 1] == '*') return slash + 1;
  }
  return npos;
}

std::size_t endOfLineComment(std::string_view text, std::size_t start) {
  for (std::size_t at = start;;) {
    at = findLineEnd(text, at);
    const std::size_t backslash = at == text.size() ? npos : findContinuation(text, at);
    if (backslash == npos) return at;
    at = skipContinuations(text, backslash);
  }
}

std::size_t endOfNumber(std::string_view text, std::size_t start) {
  std::size_t at = start + 1;
  for (; at < text.size(); ++at) {
    const char character = text[at];
    const bool isExponentSign = (character == '+' || character == '-') &&
                                std::string_view("eEpP").find(text[at - 1]) != npos;
    const bool isSeparator =
        character == '\'' && at + 1 < text.size() && isIdentifierPart(text[at + 1]);
    if (!isIdentifierPart(character) && character != '.' && !isExponentSign && !isSeparator) break;
  }
  return at;
}

QuotedLiteral scanQuotedLiteral(std::string_view text, std::size_t quote) {
  bool isEscaped = false;
  for (std::size_t at = quote + 1;; ++at) {
    at = skipContinuations(text, at);
    if (at == text.size() || isLineEnd(text[at])) return {at, false};
    if (text[at] == text[quote] && !isEscaped) return {at + 1, true};
    isEscaped = text[at] == '\\' && !isEscaped;
  }
}

}  // namespace layerlint
