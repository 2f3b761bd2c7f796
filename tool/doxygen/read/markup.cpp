#include "doxygen/read/markup.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.h"

namespace layerlint::doxygen {
namespace {

/// Empty if it is no entity that Doxygen or Graphviz writes.
std::string entityValue(llvm::StringRef name) {
  static constexpr std::pair<std::string_view, std::string_view> kNamed[] = {
      {"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\""}, {"apos", "'"}, {"nbsp", " "}};
  for (const auto& [known, value] : kNamed) {
    if (std::string_view(name) == known) return std::string(value);
  }
  unsigned code = 0;
  if (!name.consume_front("#")) return {};
  const unsigned radix = name.consume_front("x") ? 16 : 10;
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
  char* end = bytes.data();
  if (name.getAsInteger(radix, code) || !llvm::ConvertCodePointToUTF8(code, end)) return {};
  return {bytes.data(), end};
}

std::string decodeEntities(std::string_view text) {
  constexpr std::size_t kLongestEntity = 10;
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t length = text[at] == '&' ? text.substr(at, kLongestEntity).find(';') : npos;
    const std::string value = length == npos ? "" : entityValue(text.substr(at + 1, length - 1));
    if (value.empty()) {
      decoded += text[at];
    } else {
      decoded += value;
      at += length;
    }
  }
  return decoded;
}

}  // namespace

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  const std::size_t start = text.find(open);
  if (start == npos) return {};
  text.remove_prefix(start + open.size());
  const std::size_t end = text.find(close);
  return end == npos ? std::string_view() : text.substr(0, end);
}

std::string_view takeTag(std::string_view& text, std::string_view name) {
  text.remove_prefix(std::min(text.find(concat('<', name, ' ')), text.size()));
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    quoted ^= text[at] == '"';
    if (text[at] != '>' || quoted) continue;
    const std::string_view tag = text.substr(0, at + 1);
    text.remove_prefix(tag.size());
    return tag;
  }
  text = {};
  return {};
}

std::string attributeOf(std::string_view tag, std::string_view name) {
  return decodeEntities(between(tag, concat(' ', name, "=\""), "\""));
}

std::string shownText(std::string_view markup) {
  std::string text;
  bool inTag = false;
  for (const char character : markup) {
    if (character == '<') inTag = true;
    if (!inTag) text += character;
    if (character == '>') inTag = false;
  }
  return decodeEntities(text);
}

}  // namespace layerlint::doxygen
