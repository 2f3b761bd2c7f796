#include "scan/preprocessor/expander.h"

#include <algorithm>
#include <optional>

#include "support/text.h"

namespace layerlint::scan {
namespace {

std::string_view spellingOf(const Token& token) {
  if (token.kind == Token::Kind::Counter) throw NeedsClang("the value of __COUNTER__");
  return token.text;
}

}  // namespace

Expander::Nesting::Nesting(Expander& expander) : expander_(expander) {
  if (expander_.nesting_ >= kDeepestExpression) {
    throw PastLimit(concat("a directive nests deeper than the limit of ", kDeepestExpression));
  }
  ++expander_.nesting_;
}

Expander::Expander(std::string_view text, Environment& environment, std::size_t mostTokens)
    : environment_(environment), mostTokens_(mostTokens) {
  push(tokenize(text), nullptr);
}

void Expander::push(Tokens tokens, const Step* macro) {
  work_ += tokens.size() + 1;
  if (work_ > mostTokens_ || sources_.size() > kDeepestExpansion) {
    throw PastLimit(concat("a directive's macros expand past the limit of ",
                           counted(kMostExpandedTokens, "token"), " or ",
                           counted(kDeepestExpansion, "level")));
  }
  sources_.push_back({std::move(tokens), 0, macro});
}

bool Expander::isExpanding(const Step* macro) const {
  return std::ranges::find(sources_, macro, &Source::macro) != sources_.end();
}

Token Expander::nextUnexpanded() {
  while (sources_.back().position == sources_.back().tokens.size()) {
    if (sources_.back().macro == nullptr) return {};
    sources_.pop_back();
  }
  return sources_.back().tokens[sources_.back().position++];
}

bool Expander::nextIsOpenParenthesis() const {
  for (auto source = sources_.rbegin();; ++source) {
    if (source->position < source->tokens.size()) return source->tokens[source->position].is("(");
    if (source->macro == nullptr) return false;
  }
}

void Expander::expect(std::string_view spelling, const Token& token) const {
  if (!token.is(spelling)) throw Malformed(concat("expected ", spelling));
}

Token Expander::next() {
  bool hasPendingSpace = false;
  for (;;) {
    Token token = nextUnexpanded();
    token.hasSpaceBefore |= hasPendingSpace;
    if (token.kind != Token::Kind::Identifier || token.isFinal) return token;
    const Step* macro = environment_.findMacro(token.text);
    if (macro == nullptr) return token;
    if (macro->kind == Step::Kind::Builtin) return expandBuiltin(token);
    token.isFinal = isExpanding(macro);
    const bool takesArguments = macro->text().starts_with('(');
    if (token.isFinal || (takesArguments && !nextIsOpenParenthesis())) return token;

    const Definition definition = parseDefinition(*macro);
    Tokens result =
        substitute(definition, takesArguments ? readArguments(definition) : std::vector<Tokens>());
    if (!result.empty()) result.front().hasSpaceBefore = false;
    hasPendingSpace = token.hasSpaceBefore;
    push(std::move(result), macro);
  }
}

HeaderName Expander::nextHeaderName() {
  Token token = next();
  if (token.text.size() > 2 && token.text.starts_with('"')) {
    return {std::string(token.text.substr(1, token.text.size() - 2)), false};
  }
  expect("<", token);
  // Between brackets that the directive itself has, `linux` is a word; elsewhere it is a macro.
  const bool isLiteral = sources_.size() == 1;
  std::string spelling;
  while (!(token = isLiteral ? nextUnexpanded() : next()).is(">")) {
    if (token.kind == Token::Kind::End) throw Malformed("expected >");
    spelling += concat(token.hasSpaceBefore ? " " : "", spellingOf(token));
  }
  if (spelling.empty()) throw Malformed("an empty file name");
  return {std::move(spelling), true};
}

Token Expander::expandBuiltin(const Token& name) {
  const Nesting nesting(*this);
  if (name.is("__COUNTER__")) {
    return {Token::Kind::Counter, name.hasSpaceBefore, false,
            madeText_.emplace_back(std::to_string(counters_++))};
  }
  if (!name.text.starts_with("__has_") && !name.text.starts_with("__is_") &&
      !name.is("__building_module")) {
    throw NeedsClang(std::string(name.text));
  }
  expect("(", nextUnexpanded());
  Token result{Token::Kind::Number, name.hasSpaceBefore};
  if (name.text.starts_with("__has_include")) {
    const HeaderName header = nextHeaderName();
    expect(")", next());
    result.text = environment_.hasInclude(header, name.text.ends_with("_next")) ? "1" : "0";
    return result;
  }
  if (name.is("__has_embed")) throw NeedsClang("__has_embed");
  const bool expandsOperand = name.text.ends_with("_attribute");
  std::string question = concat(name.text, '(');
  for (Token token; !token.is(")");) {
    token = expandsOperand ? next() : nextUnexpanded();
    if (token.kind == Token::Kind::End || token.is("(")) throw Malformed("expected )");
    question += concat(token.hasSpaceBefore ? " " : "", token.text);
  }
  result.text = environment_.answer(question);
  return result;
}

Expander::Definition Expander::parseDefinition(const Step& macro) {
  Definition definition{.body = tokenize(macro.text())};
  if (!macro.text().starts_with('(')) return definition;
  auto token = definition.body.begin() + 1;
  for (; token != definition.body.end() && !token->is(")"); ++token) {
    if (token->is("...")) {
      definition.isVariadic = true;
      const bool isNamed = token[-1].kind == Token::Kind::Identifier;
      if (!isNamed) definition.parameters.emplace_back("__VA_ARGS__");
    } else if (!token->is(",")) {
      definition.parameters.push_back(token->text);
    }
  }
  if (token == definition.body.end()) throw Malformed("an unclosed parameter list");
  definition.body.erase(definition.body.begin(), token + 1);
  return definition;
}

std::vector<Expander::Tokens> Expander::readArguments(const Definition& definition) {
  const std::size_t wanted = definition.parameters.size();
  std::vector<Tokens> arguments(1);
  nextUnexpanded();
  for (int depth = 0;;) {
    Token token = nextUnexpanded();
    if (token.kind == Token::Kind::End) throw Malformed("an unclosed argument list");
    if (token.is(")") && depth-- == 0) break;
    if (token.is("(")) ++depth;
    const bool takesTheRest = definition.isVariadic && arguments.size() == wanted;
    if (token.is(",") && depth == 0 && !takesTheRest) {
      arguments.emplace_back();
      continue;
    }
    if (token.kind == Token::Kind::Identifier && !token.isFinal) {
      const Step* macro = environment_.findMacro(token.text);
      token.isFinal = macro != nullptr && isExpanding(macro);
    }
    arguments.back().push_back(token);
  }
  if (wanted == 0 && arguments.size() == 1 && arguments[0].empty()) arguments.clear();
  if (definition.isVariadic && arguments.size() + 1 == wanted) arguments.emplace_back();
  if (arguments.size() != wanted) throw Malformed("the wrong number of arguments");
  return arguments;
}

Expander::Tokens Expander::expandArgument(const Tokens& argument) {
  const Nesting nesting(*this);
  push(argument, nullptr);
  Tokens expanded;
  for (Token token = next(); token.kind != Token::Kind::End; token = next()) {
    expanded.push_back(token);
  }
  sources_.pop_back();
  return expanded;
}

/// The body, with each `__VA_OPT__(…)` replaced by its contents or by nothing.
Expander::Tokens Expander::withOptionalParts(const Definition& definition,
                                             const std::vector<Tokens>& arguments) {
  const Tokens& body = definition.body;
  Tokens kept;
  kept.reserve(body.size());
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (!definition.isVariadic || !body[at].is("__VA_OPT__")) {
      kept.push_back(body[at]);
      continue;
    }
    const std::size_t first = at + 2;
    ++at;
    if (at == body.size() || !body[at].is("(")) throw Malformed("expected (");
    for (int depth = 1; depth != 0; depth += body[at].is("(") - body[at].is(")")) {
      if (++at == body.size()) throw Malformed("expected )");
    }
    if ((!kept.empty() && (kept.back().is("#") || kept.back().is("##"))) ||
        (at + 1 < body.size() && body[at + 1].is("##"))) {
      throw NeedsClang("__VA_OPT__ beside # or ##");
    }
    if (expandArgument(arguments.back()).empty()) continue;
    kept.insert(kept.end(), body.data() + first, body.data() + at);
  }
  return kept;
}

Expander::Tokens Expander::substitute(const Definition& definition,
                                      const std::vector<Tokens>& arguments) {
  const Tokens body = withOptionalParts(definition, arguments);
  const auto parameterAt = [&](std::size_t at) -> std::size_t {
    if (at >= body.size()) return arguments.size();
    return std::ranges::find(definition.parameters, body[at].text) - definition.parameters.begin();
  };
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  Tokens result;
  bool leftIsEmpty = false;
  for (std::size_t at = 0; at < body.size(); ++at) {
    const bool isPasted = body[at].is("##");
    if (isPasted && (at == 0 || at + 1 == body.size())) throw NeedsClang("## at an end");
    if (isPasted) ++at;
    const bool hasSpaceBefore = body[at].hasSpaceBefore;
    const std::size_t parameter = parameterAt(at);
    if (isPasted && body[at - 2].is(",")) {
      // Compilers differ on when `, ## __VA_ARGS__` drops the comma.
      if (!definition.isVariadic || parameter + 1 != arguments.size() || arguments.back().empty()) {
        throw NeedsClang("a comma pasted to an empty argument");
      }
      result.insert(result.end(), arguments.back().begin(), arguments.back().end());
      continue;
    }

    Tokens replacement = {body[at]};
    if (body[at].is("#") && parameterAt(at + 1) < arguments.size()) {
      replacement = {stringify(arguments[parameterAt(++at)])};
    } else if (parameter < arguments.size()) {
      const bool staysRaw = isPasted || (at + 1 < body.size() && body[at + 1].is("##"));
      if (!staysRaw && !expanded[parameter]) {
        expanded[parameter] = expandArgument(arguments[parameter]);
      }
      replacement = staysRaw ? arguments[parameter] : *expanded[parameter];
    }

    if (!replacement.empty()) replacement.front().hasSpaceBefore = hasSpaceBefore && !isPasted;
    if (isPasted && !leftIsEmpty && !replacement.empty()) {
      replacement.front() = paste(result.back(), replacement.front());
      result.pop_back();
    }
    leftIsEmpty = replacement.empty() && (!isPasted || leftIsEmpty);
    result.insert(result.end(), replacement.begin(), replacement.end());
    if (result.size() > mostTokens_) break;  // push() refuses it.
  }
  return result;
}

Token Expander::stringify(const Tokens& argument) {
  std::string& text = madeText_.emplace_back("\"");
  for (const Token& token : argument) {
    if (token.hasSpaceBefore && &token != argument.data()) text += ' ';
    const bool isLiteral =
        token.kind == Token::Kind::String || token.kind == Token::Kind::Character;
    for (const char character : spellingOf(token)) {
      if (isLiteral && (character == '"' || character == '\\')) text += '\\';
      text += character;
    }
  }
  text += '"';
  work_ += text.size();
  return {Token::Kind::String, false, false, text};
}

Token Expander::paste(const Token& left, const Token& right) {
  Tokens joined = tokenize(madeText_.emplace_back(concat(spellingOf(left), spellingOf(right))));
  if (joined.size() != 1) throw NeedsClang("a paste that gives no token");
  work_ += joined[0].text.size();
  joined[0].hasSpaceBefore = left.hasSpaceBefore;
  return joined[0];
}

}  // namespace layerlint::scan
