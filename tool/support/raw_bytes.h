#pragma once

#include <string>
#include <string_view>

// A path is bytes, and JSON and YAML parsers want UTF-8. The bytes of a text that is not UTF-8 pass
// through them as the private-use characters U+F780 to U+F7FF.

namespace layerlint {

inline std::string hideBytes(std::string_view text) {
  std::string hidden;
  for (const char byte : text) {
    if ((byte & 0x80) != 0) hidden += (byte & 0x40) != 0 ? "\xEF\x9F" : "\xEF\x9E";
    hidden += (byte & 0x80) != 0 ? static_cast<char>(byte & 0xBF) : byte;
  }
  return hidden;
}

inline std::string showBytes(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool isHigh = text.substr(at).starts_with("\xEF\x9F");
    if (isHigh || text.substr(at).starts_with("\xEF\x9E")) at += 2;
    shown += static_cast<char>(text[at] | (isHigh ? 0x40 : 0));
  }
  return shown;
}

}  // namespace layerlint
