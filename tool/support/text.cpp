#include "support/text.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <utility>

namespace layerlint {
namespace {

/// The first code point and its length in bytes. A byte that is not UTF-8 is read as Latin-1.
std::pair<llvm::UTF32, std::size_t> firstCharacterOf(std::string_view text) {
  const auto* begin = reinterpret_cast<const llvm::UTF8*>(text.data());
  const llvm::UTF8* end = begin;
  llvm::UTF32 character = 0;
  if (*begin < 0x80 || llvm::convertUTF8Sequence(&end, begin + text.size(), &character,
                                                 llvm::strictConversion) != llvm::conversionOK) {
    return {*begin, 1};
  }
  return {character, end - begin};
}

/// Includes Unicode's line separators and bidirectional overrides.
bool isControl(llvm::UTF32 character) {
  return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
         (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

std::string unicodeEscape(llvm::UTF32 character) {
  return "\\u" + llvm::utohexstr(character, true, 4);
}

}  // namespace

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  if (count == 1) return concat(digits, ' ', singular);
  return plural.empty() ? concat(digits, ' ', singular, 's') : concat(digits, ' ', plural);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  }
  return parts;
}

std::string_view trim(std::string_view text) {
  return llvm::StringRef(text).trim();
}

std::string lowerCase(std::string_view text) {
  return llvm::StringRef(text).lower();
}

std::string nearestSpelling(std::string_view word, const std::vector<std::string>& candidates) {
  std::string nearest;
  auto limit = static_cast<unsigned>(std::clamp<std::size_t>((word.size() + 2) / 3, 2, 8));
  for (const std::string& candidate : candidates) {
    const unsigned distance =
        llvm::StringRef(word).edit_distance_insensitive(candidate, true, limit);
    if (distance > limit || (distance == limit && !nearest.empty())) continue;
    nearest = candidate;
    limit = distance;
    if (limit == 0) break;
  }
  return nearest;
}

std::string withoutByteOrderMark(std::string text) {
  if (text.starts_with("\xEF\xBB\xBF")) return text.substr(3);
  const llvm::ArrayRef<char> bytes(text.data(), text.size());
  std::string converted;
  if (llvm::hasUTF16ByteOrderMark(bytes) && llvm::convertUTF16ToUTF8String(bytes, converted)) {
    return converted;
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [character, size] = firstCharacterOf(text);
    if (character == '\n') {
      shown += "\\n";
    } else if (character == '\r') {
      shown += "\\r";
    } else if (character != '\t' && isControl(character)) {
      shown += size == 1 ? "\\x" + llvm::utohexstr(character, true, 2) : unicodeEscape(character);
    } else {
      shown += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return shown;
}

std::string printableJson(std::string_view json) {
  std::string shown;
  shown.reserve(json.size());
  while (true) {
    const auto plain = std::ranges::find_if(json, [](unsigned char byte) { return byte >= 0x7F; });
    shown.append(json.begin(), plain);
    json.remove_prefix(plain - json.begin());
    if (json.empty()) return shown;
    const auto [character, size] = firstCharacterOf(json);
    shown += isControl(character) ? unicodeEscape(character) : json.substr(0, size);
    json.remove_prefix(size);
  }
}

std::uint64_t hashOf(std::string_view bytes) {
  return llvm::xxh3_64bits(llvm::StringRef(bytes));
}

}  // namespace layerlint
