#pragma once

#include <algorithm>
#include <string_view>

#include "support/location.h"

namespace layerlint {

/// Turns offsets into positions, quickly if they are asked for in rising order. As for a compiler,
/// "\n", "\r\n" and a lone "\r" each end a line.
class PositionFinder {
 public:
  explicit PositionFinder(std::string_view source) : source_(source) {}

  Position at(std::size_t offset) {
    if (offset < read_) *this = PositionFinder(source_);
    for (const char mark : {'\n', '\r'}) {
      const std::string_view text = source_.substr(0, offset);
      for (auto end = text.find(mark, read_); end != text.npos; end = text.find(mark, end + 1)) {
        if (source_.substr(end, 2) == "\r\n") continue;
        ++line_;
        lineStart_ = std::max(lineStart_, end + 1);
      }
    }
    read_ = offset;
    return {line_, static_cast<std::uint32_t>(offset - lineStart_ + 1)};
  }

 private:
  std::string_view source_;
  std::size_t read_ = 0;
  std::size_t lineStart_ = 0;
  std::uint32_t line_ = 1;
};

}  // namespace layerlint
