#include "scan/preprocessor/condition.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>

#include "support/text.h"

namespace layerlint::scan {
namespace {

/// An intmax_t or a uintmax_t.
struct Value {
  std::uint64_t bits = 0;
  bool isUnsigned = false;
  /// The coefficient of the value that __COUNTER__ had before the directive, which depends on the
  /// code. Only a sum or comparison in which that value cancels out can be evaluated.
  int counters = 0;

  std::int64_t asSigned() const { return static_cast<std::int64_t>(bits); }
};

Value requireKnown(Value value) {
  if (value.counters != 0) throw NeedsClang("the value of __COUNTER__");
  return value;
}

Value truth(bool holds) {
  return {holds ? 1U : 0U};
}

constexpr std::pair<std::string_view, int> kPrecedences[] = {
    {"?", 1},  {"||", 2}, {"&&", 3}, {"|", 4},  {"^", 5},  {"&", 6},  {"==", 7},
    {"!=", 7}, {"<", 8},  {">", 8},  {"<=", 8}, {">=", 8}, {"<<", 9}, {">>", 9},
    {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}};
constexpr std::pair<std::string_view, std::string_view> kOperatorNames[] = {
    {"and", "&&"},  {"or", "||"}, {"not", "!"},   {"bitand", "&"},
    {"bitor", "|"}, {"xor", "^"}, {"compl", "~"}, {"not_eq", "!="}};

/// 0 for what is no binary operator.
int precedenceOf(const Token& token) {
  for (const auto& [spelling, precedence] : kPrecedences) {
    if (token.is(spelling)) return precedence;
  }
  return 0;
}

Value parseNumber(std::string_view spelling) {
  std::string text = lowerCase(spelling);
  std::erase(text, '\'');
  const bool hasPrefix = text.starts_with("0x") || text.starts_with("0b");
  int base = text.starts_with('0') ? 8 : 10;
  if (hasPrefix) base = text[1] == 'x' ? 16 : 2;
  Value value;
  const auto [end, failure] = std::from_chars(text.data() + (hasPrefix ? 2 : 0),
                                              text.data() + text.size(), value.bits, base);
  const std::string_view suffix = end;
  constexpr std::string_view kSuffixes[] = {"",    "u", "l",  "ll", "ul",  "ull", "lu",
                                            "llu", "z", "uz", "zu", "i64", "ui64"};
  if (failure != std::errc() || std::ranges::count(kSuffixes, suffix) == 0) {
    throw NeedsClang(concat("the number ", spelling));
  }
  value.isUnsigned = suffix.find('u') != std::string_view::npos || value.asSigned() < 0;
  return value;
}

/// Nothing unless the text between the quotes is one character.
std::optional<std::uint64_t> codeOf(std::string_view text) {
  if (text.size() == 1) return static_cast<unsigned char>(text[0]);
  if (!text.starts_with('\\')) return std::nullopt;
  constexpr std::string_view kLetters = "abefnrtv\\'\"?";
  if (const std::size_t letter = kLetters.find(text[1]); letter != text.npos && text.size() == 2) {
    return "\a\b\x1b\f\n\r\t\v\\'\"?"[letter];
  }
  const bool isHex = text[1] == 'x';
  std::uint64_t code = 0;
  const auto [end, failure] = std::from_chars(text.data() + (isHex ? 2 : 1),
                                              text.data() + text.size(), code, isHex ? 16 : 8);
  const bool isWhole = failure == std::errc() && end == text.data() + text.size();
  return isWhole && (isHex || text.size() <= 4) ? std::optional(code) : std::nullopt;
}

Value parseCharacter(std::string_view text, Dialect dialect) {
  const std::string_view prefix = text.substr(0, text.find('\''));
  const auto code = codeOf(text.substr(prefix.size() + 1, text.size() - prefix.size() - 2));
  // The sign of u8 depends on the standard, and a wide character's width on the target.
  if (!code || *code > 0xff || prefix == "u8") throw NeedsClang(concat("the character ", text));
  if (!prefix.empty()) return {*code, prefix != "L" || dialect.hasUnsignedWideChar};
  const bool isNegative = *code > 0x7f && !dialect.hasUnsignedChar;
  return {*code - (isNegative ? 0x100 : 0), dialect.hasUnsignedChar};
}

Value divide(bool wantsRemainder, Value left, Value right) {
  if (right.bits == 0) throw Malformed("a division by zero");
  if (left.isUnsigned || right.isUnsigned) {
    return {wantsRemainder ? left.bits % right.bits : left.bits / right.bits, true};
  }
  if (right.asSigned() == -1) return {wantsRemainder ? 0 : -left.bits};  // INT64_MIN would trap.
  return {static_cast<std::uint64_t>(wantsRemainder ? left.asSigned() % right.asSigned()
                                                    : left.asSigned() / right.asSigned())};
}

Value shift(bool isLeft, Value value, Value count) {
  if (count.bits >= 64) throw NeedsClang("a shift out of range");
  if (isLeft) return {value.bits << count.bits, value.isUnsigned};
  if (value.isUnsigned) return {value.bits >> count.bits, true};
  return {static_cast<std::uint64_t>(value.asSigned() >> count.bits)};
}

/// An operand that is not `live` is short-circuited: it has a type, but needs no value and causes
/// no error.
Value apply(std::string_view operation, Value left, Value right, bool live) {
  const bool isUnsigned = left.isUnsigned || right.isUnsigned;
  if (operation == "+") return {left.bits + right.bits, isUnsigned, left.counters + right.counters};
  if (operation == "-") return {left.bits - right.bits, isUnsigned, left.counters - right.counters};
  if (live && (left.counters != right.counters || (operation != "==" && operation != "!="))) {
    requireKnown(left);
    requireKnown(right);
  }
  const auto less = [&](Value one, Value other) {
    return isUnsigned ? one.bits < other.bits : one.asSigned() < other.asSigned();
  };
  if (operation == "&&") return truth(left.bits != 0 && right.bits != 0);
  if (operation == "||") return truth(left.bits != 0 || right.bits != 0);
  if (operation == "==") return truth(left.bits == right.bits);
  if (operation == "!=") return truth(left.bits != right.bits);
  if (operation == "<") return truth(less(left, right));
  if (operation == ">") return truth(less(right, left));
  if (operation == "<=") return truth(!less(right, left));
  if (operation == ">=") return truth(!less(left, right));
  if (operation == "<<" || operation == ">>") {
    return live ? shift(operation == "<<", left, right) : left;
  }
  if (operation == "*") return {left.bits * right.bits, isUnsigned};
  if (operation == "&") return {left.bits & right.bits, isUnsigned};
  if (operation == "|") return {left.bits | right.bits, isUnsigned};
  if (operation == "^") return {left.bits ^ right.bits, isUnsigned};
  return live ? divide(operation == "%", left, right) : Value{0, isUnsigned};
}

class Parser {
 public:
  Parser(std::string_view text, Dialect dialect, Environment& environment, std::size_t mostTokens)
      : expander_(text, environment, mostTokens), dialect_(dialect), environment_(environment) {}

  bool parse() {
    advance();
    const Value value = requireKnown(parseList(true));
    if (token_.kind != Token::Kind::End) throw Malformed("more after the expression");
    return value.bits != 0;
  }

 private:
  void advance() {
    token_ = expander_.next();
    if (token_.kind != Token::Kind::Identifier || !dialect_.hasOperatorNames) return;
    for (const auto& [name, spelling] : kOperatorNames) {
      if (token_.is(name)) token_ = {.kind = Token::Kind::Punctuator, .text = spelling};
    }
  }

  void consume(std::string_view spelling) {
    if (!token_.is(spelling)) throw Malformed(concat("expected ", spelling));
    advance();
  }

  Value parseList(bool live) {
    Value value = parseExpression(1, live);
    while (token_.is(",")) {
      advance();
      value = parseExpression(1, live);
    }
    return value;
  }

  Value parseExpression(int lowest, bool live) {
    const Expander::Nesting nesting(expander_);
    Value left = parseOperand(live);
    for (int precedence = 0; (precedence = precedenceOf(token_)) >= lowest;) {
      const std::string_view operation = token_.text;
      const bool holds = left.bits != 0;
      advance();
      if (operation == "?") {
        requireKnown(left);
        const Value whenTrue = requireKnown(parseList(live && holds));
        consume(":");
        const Value whenFalse = requireKnown(parseExpression(1, live && !holds));
        left = {(holds ? whenTrue : whenFalse).bits, whenTrue.isUnsigned || whenFalse.isUnsigned};
      } else {
        const bool isDecided = operation == (holds ? "||" : "&&");
        left = apply(operation, left, parseExpression(precedence + 1, live && !isDecided), live);
      }
    }
    return left;
  }

  Value parseOperand(bool live) {
    const Expander::Nesting nesting(expander_);
    if (token_.is("defined")) return parseDefined();
    const Token token = token_;
    advance();
    if (token.kind == Token::Kind::Number) return parseNumber(token.text);
    if (token.kind == Token::Kind::Character) return parseCharacter(token.text, dialect_);
    if (token.kind == Token::Kind::Counter) return {parseNumber(token.text).bits, false, 1};
    if (token.kind == Token::Kind::Identifier) {
      return truth(dialect_.hasBooleans && token.is("true"));
    }
    if (token.is("(")) {
      const Value value = parseList(live);
      consume(")");
      return value;
    }
    if (!token.is("!") && !token.is("-") && !token.is("+") && !token.is("~")) {
      throw Malformed("expected a value");
    }
    const Value value = requireKnown(parseOperand(live));
    if (token.is("!")) return truth(value.bits == 0);
    if (token.is("+")) return value;
    return {token.is("-") ? -value.bits : ~value.bits, value.isUnsigned};
  }

  Value parseDefined() {
    Token name = expander_.nextUnexpanded();
    const bool hasParentheses = name.is("(");
    if (hasParentheses) name = expander_.nextUnexpanded();
    if (name.kind != Token::Kind::Identifier ||
        (hasParentheses && !expander_.nextUnexpanded().is(")"))) {
      throw Malformed("a malformed 'defined'");
    }
    advance();
    return truth(environment_.findMacro(name.text) != nullptr);
  }

  Expander expander_;
  Dialect dialect_;
  Environment& environment_;
  Token token_;
};

}  // namespace

bool evaluateCondition(std::string_view text, Dialect dialect, Environment& environment,
                       std::size_t mostTokens) {
  return Parser(text, dialect, environment, mostTokens).parse();
}

}  // namespace layerlint::scan
