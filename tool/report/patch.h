#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

/// A unified diff of one file, for `git apply` or `patch -p1`. Its bytes are the file's own.
std::string patchFor(std::string_view name, std::string_view before, std::string_view after);

/// Whole lines of a text, as byte offsets, and what takes their place.
struct Replacement {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// The changes of that diff, in order.
std::vector<Replacement> replacementsFor(std::string_view before, std::string_view after);

}  // namespace layerlint
