#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace layerlint {

using Words = std::initializer_list<std::string_view>;

inline bool isOneOf(std::string_view word, Words words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool startsWithOneOf(std::string_view word, Words starts) {
  return std::ranges::any_of(starts, [&](auto start) { return word.starts_with(start); });
}

}  // namespace layerlint
