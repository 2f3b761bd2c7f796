#include "config/value_reader.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "config/parts.h"
#include "support/error.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMaxProblems = 100;
/// The limit for all globs together, with their alternatives expanded.
constexpr std::size_t kMaxGlobSize = std::size_t{4} << 20;

bool contains(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

std::string suggestion(std::string_view word, const Words& choices) {
  constexpr std::size_t kMostListed = 12;
  const std::string nearest = nearestSpelling(word, choices);
  if (!nearest.empty()) return concat("; did you mean '", nearest, "'?");
  if (choices.empty() || choices.size() > kMostListed) return {};
  return concat("; expected ", choices.size() > 1 ? "one of: " : "", join(choices, ", "));
}

void ValueReader::reportError(const YamlNode& node, std::string message) {
  state_.problems.push_back({locate(node), std::move(message)});
  if (state_.problems.size() >= kMaxProblems) throw Error(state_.problems);
}

bool ValueReader::isMap(const YamlNode& node, std::string_view what) {
  if (!node.isMap()) {
    reportError(node,
                concat(what, " must be a map of `key: value`, with a space after each colon"));
    return false;
  }
  std::map<std::string_view, std::uint32_t> lines;
  for (const YamlNode& key : node.keys) {
    const auto [first, isNew] = lines.emplace(key.text, key.position.line);
    if (isNew) continue;
    reportError(key, concat("repeated key '", key.text, "', first on line ", first->second,
                            "; merge the two or remove one"));
  }
  return true;
}

bool ValueReader::hasKeys(const YamlNode& node, std::string_view what, const Words& required,
                          const Words& optional) {
  if (!isMap(node, what)) return false;
  Words known = required;
  known.insert(known.end(), optional.begin(), optional.end());
  Words misspelt;
  for (const YamlNode& key : node.keys) {
    if (contains(known, key.text)) continue;
    reportError(key, concat("unknown key '", key.text, "' in ", what, suggestion(key.text, known)));
    misspelt.push_back(nearestSpelling(key.text, known));
  }
  bool complete = true;
  for (const std::string& key : required) {
    if (node.find(key) != nullptr) continue;
    complete = false;
    if (!contains(misspelt, key)) reportError(node, concat(what, " lacks '", key, "'; add it"));
  }
  return complete;
}

std::string ValueReader::text(const YamlNode& node, std::string_view what) {
  if (!node.isScalar() || trim(node.text).empty()) {
    reportError(node, concat(what, " must be some text; put it in quotes if it holds ':' or '#'"));
  }
  return std::string(trim(node.text));
}

std::size_t ValueReader::choice(const YamlNode& node, std::string_view what, const Words& choices) {
  const auto found = std::ranges::find(choices, lowerCase(node.text));
  if (found != choices.end()) return found - choices.begin();
  if (node.isScalar()) {
    reportError(node,
                concat(what, " cannot be '", node.text, '\'', suggestion(node.text, choices)));
  } else {
    reportError(node, concat(what, " must be one of: ", join(choices, ", ")));
  }
  return 0;
}

bool ValueReader::flag(const YamlNode& node, std::string_view what) {
  return choice(node, what, {"false", "true"}) == 1;
}

std::uint64_t ValueReader::number(const YamlNode& node, std::string_view what) {
  std::uint64_t value = 0;
  const char* end = node.text.data() + node.text.size();
  const auto [stop, failure] = std::from_chars(node.text.data(), end, value);
  if (failure != std::errc() || stop != end) {
    reportError(node, concat(what, " must be a whole number, 0 or more"));
  }
  return value;
}

Severity ValueReader::severity(const YamlNode& node) {
  if (node.text == "false") return Severity::Off;  // What a YAML 1.1 tool makes of `off`.
  return static_cast<Severity>(choice(node, "a severity", {"off", "warning", "error"}));
}

SetExpression ValueReader::set(const YamlNode& node, Empty empty) {
  SetExpression set = {.location = locate(node)};
  const YamlNode* files = &node;
  if (node.isMap()) {
    if (!hasKeys(node, "a set", {"files"}, {"optional"})) return set;
    files = node.find("files");
    if (const YamlNode* optional = node.find("optional")) {
      set.optional = flag(*optional, "'optional'");
    }
  }
  if (files->isList() && files->items.empty() && empty == Empty::Refused && !set.optional) {
    reportError(*files, "this list is empty; add a layer's name or a glob");
  }
  addTerms(*files, set);
  return set;
}

std::vector<SetExpression> ValueReader::sets(const YamlNode& node) {
  if (!node.isList() || node.items.empty()) return {set(node)};
  std::vector<SetExpression> all;
  SetExpression removals;
  for (const YamlNode& item : node.items) {
    if (item.text.starts_with('!')) {
      addTerms(item, removals);
    } else {
      all.push_back(set(item));
    }
  }
  if (all.empty())
    reportError(node, "this list only takes files away; add a layer's name or a glob");
  for (SetExpression& one : all) {
    one.terms.insert(one.terms.end(), removals.terms.begin(), removals.terms.end());
  }
  return all;
}

void ValueReader::addTerms(const YamlNode& node, SetExpression& set) {
  if (node.isList()) {
    for (const YamlNode& item : node.items) addTerms(item, set);
    return;
  }
  if (!node.isScalar()) {
    for (const char* prefix : {"target", "module"}) {
      if (node.find(prefix) == nullptr) continue;
      return reportError(node, concat("write ", prefix, ":NAME without a space"));
    }
    reportError(node, "expected a layer's name, a glob or a list of them");
    return;
  }
  if (node.text.find("\uFFFD") != std::string::npos) {
    reportError(node, "this holds a character that is not UTF-8; save the rules file as UTF-8");
    return;
  }
  try {
    set.terms.push_back(partFolder_ ? parsePartTerm(node.text, *partFolder_, locate(node))
                                    : parseSetTerm(node.text, locate(node)));
  } catch (const Error& error) {
    reportError(node, error.what());
    return;
  }
  const SetTerm& term = set.terms.back();
  if (term.kind == SetTerm::Kind::Layer) state_.layerUses.push_back(term);
  state_.globSize += term.text.size() * term.glob.alternativeCount();
  if (state_.globSize > kMaxGlobSize) {
    throw Error(locate(node), concat("with their alternatives written out, the globs exceed ",
                                     kMaxGlobSize >> 20, " MiB; use wildcards for some of them"));
  }
}

}  // namespace layerlint
