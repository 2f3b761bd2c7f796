#include "targets/property_value.h"

#include <algorithm>

#include "support/text.h"

namespace layerlint {
namespace {

// Control characters, which no name or path has, mark what an expression gave.
constexpr std::string_view kUnknown = "\1";
constexpr char kLinkOnly = '\2';
constexpr char kObjectsOf = '\3';
constexpr char kFoldersOf = '\4';

/// An expression's name, and then its arguments.
using Words = std::vector<std::string>;

std::string argumentsFrom(const Words& words, std::size_t first, std::string_view separator) {
  return join({words.begin() + std::min(first, words.size()), words.end()}, separator);
}

std::string marked(char mark, std::string_view list) {
  std::string result;
  for (const std::string_view item : split(list, ';')) result += concat(mark, item, ';');
  return result;
}

bool isKnown(std::string_view text) {
  return text.find(kUnknown) == std::string_view::npos;
}

bool isFalse(std::string_view text) {
  const std::string word = lowerCase(text);
  return word.empty() || word == "0" || word == "false" || word == "off" || word == "n" ||
         word == "no" || word == "ignore" || word == "notfound" || word.ends_with("-notfound");
}

std::string evaluateCondition(const Words& words) {
  const std::string& name = words[0];
  const auto any = [&](std::string_view value) {
    return std::find(words.begin() + 1, words.end(), value) != words.end();
  };
  if (name == "AND" && any("0")) return "0";
  if (name == "OR" && any("1")) return "1";
  if (!std::ranges::all_of(words, isKnown)) return std::string(kUnknown);
  if (name == "AND") return "1";
  if (name == "OR") return "0";
  if (name == "NOT") return any("0") ? "1" : "0";
  if (name == "BOOL") return isFalse(argumentsFrom(words, 1, ",")) ? "0" : "1";
  if (name == "STREQUAL" && words.size() == 3) return words[1] == words[2] ? "1" : "0";
  return std::string(kUnknown);
}

std::string evaluate(const Words& words) {
  const std::string& name = words[0];
  if (name == "0" || name == "INSTALL_INTERFACE") return {};
  if (name == "1" || name == kUnknown || name == "BUILD_INTERFACE" ||
      name == "BUILD_LOCAL_INTERFACE" || name == "COMPILE_ONLY" || name == "TARGET_NAME" ||
      name == "TARGET_NAME_IF_EXISTS" || name == "HOST_LINK" || name == "GENEX_EVAL" ||
      name == "REMOVE_DUPLICATES") {
    return argumentsFrom(words, 1, ",");
  }
  if (name == "IF" && words.size() == 4) {
    if (!isKnown(words[1])) return concat(words[2], ';', words[3]);
    return words[1] == "1" ? words[2] : words[3];
  }
  if (name == "LINK_LIBRARY" || name == "LINK_GROUP") return argumentsFrom(words, 2, ";");
  if (name == "LINK_ONLY") return marked(kLinkOnly, argumentsFrom(words, 1, ","));
  if (name == "TARGET_OBJECTS") return marked(kObjectsOf, argumentsFrom(words, 1, ","));
  if (name == "TARGET_PROPERTY" && words.size() == 3 && words[2].ends_with("INCLUDE_DIRECTORIES")) {
    return marked(kFoldersOf, words[1]);
  }
  // As an item of its own, since the file may be part of a linker flag.
  if (words.size() == 2 && (name == "TARGET_FILE" || name == "TARGET_LINKER_FILE")) {
    return concat(';', words[1], ';');
  }
  if (name == "TARGET_PROPERTY" && words.size() == 3 && words[2] == "INTERFACE_LINK_LIBRARIES") {
    return words[1];
  }
  if (name == "SEMICOLON") return ";";
  if (name == "COMMA") return ",";
  return evaluateCondition(words);
}

std::string expand(std::string_view value) {
  std::vector<Words> open = {{""}};  // The text outside, and each expression that has begun.
  for (std::size_t at = 0; at < value.size(); ++at) {
    const char character = value[at];
    const bool inside = open.size() > 1;
    if (value.substr(at).starts_with("$<")) {
      open.push_back({""});
      ++at;
    } else if (inside && character == '>') {
      const std::string result = evaluate(open.back());
      open.pop_back();
      open.back().back() += result;
    } else if (inside && character == (open.back().size() == 1 ? ':' : ',')) {
      open.back().emplace_back();
    } else {
      open.back().back() += character;
    }
  }
  return std::move(open[0][0]);
}

}  // namespace

std::vector<PropertyItem> itemsOf(std::string_view value) {
  using Kind = PropertyItem::Kind;
  const std::string list = value.find("$<") == value.npos ? std::string(value) : expand(value);
  std::vector<PropertyItem> items;
  for (std::string_view text : split(list, ';')) {
    text = trim(text);
    Kind kind = Kind::Plain;
    if (text.starts_with(kLinkOnly)) kind = Kind::LinkOnly;
    if (text.starts_with(kObjectsOf)) kind = Kind::ObjectsOf;
    if (text.starts_with(kFoldersOf)) kind = Kind::FoldersOf;
    if (kind != Kind::Plain) text.remove_prefix(1);
    if (isKnown(text)) {
      if (!text.empty()) items.push_back({kind, std::string(text)});
    } else if (kind != Kind::LinkOnly) {
      items.push_back({Kind::Unknown});
    }
  }
  return items;
}

}  // namespace layerlint
