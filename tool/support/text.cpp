#include "support/text.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace layerlint {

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
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string shown;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (character == '\n') {
      shown += "\\n";
    } else if (character == '\r') {
      shown += "\\r";
    } else if ((byte < 0x20 && character != '\t') || byte == 0x7f) {
      shown += concat("\\x", kDigits[byte >> 4], kDigits[byte & 15]);
    } else {
      shown += character;
    }
  }
  return shown;
}

std::uint64_t hashOf(std::string_view bytes) {
  return llvm::xxh3_64bits(llvm::StringRef(bytes));
}

}  // namespace layerlint
