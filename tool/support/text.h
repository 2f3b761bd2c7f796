#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace layerlint {

constexpr std::size_t npos = std::string_view::npos;

/// Joins strings, characters and numbers.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<typename Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

/// "1 file", "2,048 files". `plural` defaults to the singular with an s.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// Keeps empty parts, but not one after a final separator.
std::vector<std::string_view> split(std::string_view text, char separator);

/// std::string_view::find for a `part` that is not empty, but faster on long texts.
std::size_t findBytes(std::string_view text, std::string_view part, std::size_t from = 0);

/// Matches `*`, `?` and `[...]` as fnmatch does without flags: `*` also matches a slash.
bool matchesShellPattern(const std::string& pattern, const std::string& text);

std::string_view trim(std::string_view text);

std::string lowerCase(std::string_view text);

/// The candidate that `word` most likely misspells; empty if none is near.
std::string nearestSpelling(std::string_view word, const std::vector<std::string>& candidates);

/// Removes a byte-order mark, and converts to UTF-8 if the mark shows UTF-16.
std::string withoutByteOrderMark(std::string text);

/// Escapes control characters as `\n`, `\x1b`, `\u009b` and so on, so that users'
/// text can neither forge a line of output nor control a terminal.
std::string printable(std::string_view text);

/// Escapes, as `\u009b`, the control characters that JSON allows unescaped in a string.
std::string printableJson(std::string_view json);

std::uint64_t hashOf(std::string_view bytes);

}  // namespace layerlint
