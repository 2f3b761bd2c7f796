#include "source/fixed_value.h"

#include <algorithm>
#include <span>
#include <vector>

#include "source/tokens.h"

namespace layerlint {
namespace {

using Tokens = std::span<const Token>;
using Value = std::optional<bool>;

/// In tokens. Bounds the recursion.
constexpr std::size_t kLongestCondition = 200;

/// Splits the tokens at each operator outside parentheses that has either spelling.
std::vector<Tokens> operandsOf(Tokens tokens, std::string_view name, std::string_view otherName) {
  std::vector<Tokens> operands;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    depth += static_cast<int>(tokens[at].is("(")) - static_cast<int>(tokens[at].is(")"));
    if (depth != 0 || (!tokens[at].is(name) && !tokens[at].is(otherName))) continue;
    operands.push_back(tokens.subspan(start, at - start));
    start = at + 1;
  }
  operands.push_back(tokens.subspan(start));
  return operands;
}

bool isInParentheses(Tokens tokens) {
  return tokens.size() > 2 && tokens.front().is("(") && tokens.back().is(")") &&
         operandsOf(tokens, ")", ")").front().size() + 1 == tokens.size();
}

Value valueOf(const Token& token) {
  if (token.is("true") || token.is("false")) return token.is("true");
  if (token.kind != Token::Kind::Number) return std::nullopt;
  return token.text.find_first_not_of("0xXuUlL") != std::string_view::npos;
}

Value valueOf(Tokens tokens);

/// `shortCircuit` is the value with which one operand decides the result: true for `||`.
Value combined(const std::vector<Tokens>& operands, bool shortCircuit) {
  Value result = !shortCircuit;
  for (const Tokens operand : operands) {
    const Value value = valueOf(operand);
    if (value == shortCircuit) return shortCircuit;
    if (!value) result.reset();
  }
  return result;
}

Value valueOf(Tokens tokens) {
  if (tokens.empty() || operandsOf(tokens, "?", ",").size() > 1) return std::nullopt;
  if (const auto any = operandsOf(tokens, "||", "or"); any.size() > 1) return combined(any, true);
  if (const auto all = operandsOf(tokens, "&&", "and"); all.size() > 1) return combined(all, false);
  if (isInParentheses(tokens)) return valueOf(tokens.subspan(1, tokens.size() - 2));
  if (tokens.size() == 1) return valueOf(tokens.front());
  const Value rest = tokens.front().is("!") ? valueOf(tokens.subspan(1)) : std::nullopt;
  return rest ? Value(!*rest) : std::nullopt;
}

}  // namespace

std::optional<bool> fixedValue(std::string_view condition) {
  const std::vector<Token> tokens = tokenize(condition);
  const bool hasLiteral =
      std::ranges::any_of(tokens, [](const Token& token) { return valueOf(token).has_value(); });
  return hasLiteral && tokens.size() <= kLongestCondition ? valueOf(tokens) : std::nullopt;
}

}  // namespace layerlint
