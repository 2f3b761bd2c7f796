#pragma once

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string_view>

namespace layerlint {

/// Retries after short and interrupted writes. On failure errno says why.
[[nodiscard]] inline bool writeAll(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = write(descriptor, contents.data(), contents.size());
    if (count < 0 && errno != EINTR) return false;
    contents.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

}  // namespace layerlint
