#include "config/set_expression.h"

#include "graph/source_text.h"
#include "support/error.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kTargetPrefix = "target:";

}  // namespace

std::string_view SetTerm::targetName() const {
  return trim(std::string_view(text).substr(kTargetPrefix.size()));
}

std::string SetExpression::label() const {
  std::vector<std::string> parts;
  parts.reserve(terms.size());
  for (const SetTerm& term : terms) parts.push_back(concat(term.negated ? "!" : "", term.text));
  return join(parts, ", ");
}

SetTerm parseSetTerm(std::string_view text, const Location& location) {
  text = trim(text);
  const bool negated = text.starts_with('!');
  if (negated) text = trim(text.substr(1));
  if (text.empty()) throw Error(location, "this is empty; write a layer's name or a glob");

  SetTerm term = {.negated = negated, .text = std::string(text), .location = location};
  try {
    if (text.starts_with(kTargetPrefix)) {
      term.kind = SetTerm::Kind::Target;
    } else if (text.starts_with(kModulePrefix)) {
      const std::string_view name = trim(text.substr(kModulePrefix.size()));
      if (name.empty() || name.starts_with(':') || name.find_first_of("/\\<>\";") != npos) {
        throw Error("write a module as module:net, module:net.* or module:net:partition");
      }
      term.kind = SetTerm::Kind::Module;
      term.glob = Glob(name, Glob::Of::Spellings);
    } else if (text.starts_with('<')) {
      if (text.size() < 3 || !text.ends_with('>')) {
        throw Error("write an outside header as <iostream> or <boost/**>");
      }
      term.kind = SetTerm::Kind::Spelling;
      term.glob = Glob(text.substr(1, text.size() - 2), Glob::Of::Spellings);
    } else if (text.find_first_of("/*.<\\?{") == std::string_view::npos) {
      term.kind = SetTerm::Kind::Layer;
    } else {
      term.glob = Glob(text);
    }
  } catch (const Error& error) {
    constexpr std::size_t kShown = 80;
    throw Error(location, concat("cannot use the glob '", text.substr(0, kShown),
                                 text.size() > kShown ? "...': " : "': ", error.what()));
  }
  return term;
}

}  // namespace layerlint
