#include "source/tokens.h"

#include <algorithm>
#include <utility>

#include "source/lexical_rules.h"

namespace layerlint {
namespace {

std::size_t punctuatorLength(std::string_view text) {
  static constexpr std::string_view kLonger[] = {
      "&&", "||", "==", "!=", ">=", "...", "<<=", ">>=", "<=>", "<<", ">>", "<=", "##",
      "::", "++", "--", "->", "+=", "-=",  "*=",  "/=",  "%=",  "&=", "|=", "^="};
  for (const std::string_view known : kLonger) {
    if (known[0] == text[0] && text.starts_with(known)) return known.size();
  }
  return 1;
}

std::pair<Token::Kind, std::size_t> measure(std::string_view text) {
  if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) {
    return {Token::Kind::Number, endOfNumber(text, 0)};
  }
  const std::string_view word = leadingIdentifier(text);
  const std::string_view rest = text.substr(word.size());
  const bool isPrefix = word.empty() || word == "L" || word == "u" || word == "U" || word == "u8";
  if (isPrefix && (rest.starts_with('"') || rest.starts_with('\''))) {
    if (const auto [length, isClosed] = scanQuotedLiteral(rest, 0); isClosed) {
      return {rest[0] == '"' ? Token::Kind::String : Token::Kind::Character, word.size() + length};
    }
  }
  if (!word.empty()) return {Token::Kind::Identifier, word.size()};
  return {Token::Kind::Punctuator, punctuatorLength(text)};
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  tokens.reserve(std::min<std::size_t>(text.size() / 2 + 1, 32));
  bool hasSpaceBefore = false;
  while (!text.empty()) {
    if (text[0] == ' ') {
      hasSpaceBefore = true;
      text.remove_prefix(1);
      continue;
    }
    const auto [kind, length] = measure(text);
    tokens.push_back({kind, std::exchange(hasSpaceBefore, false), false, text.substr(0, length)});
    text.remove_prefix(length);
  }
  return tokens;
}

std::string_view leadingIdentifier(std::string_view text) {
  if (text.empty() || isDigit(text[0])) return {};
  return {text.begin(), std::ranges::find_if_not(text, isIdentifierPart)};
}

}  // namespace layerlint
