#pragma once

#include <cstring>
#include <string_view>

#include "support/location.h"

namespace layerlint::scan {

/// Turns offsets into positions, quickly if they are asked for in rising order.
class PositionFinder {
 public:
  explicit PositionFinder(std::string_view source)
      : source_(source), lineEnd_(source.find('\n') == std::string_view::npos ? '\r' : '\n') {}

  Position at(std::size_t offset) {
    if (offset < read_) *this = PositionFinder(source_);
    while (const void* end = std::memchr(source_.data() + read_, lineEnd_, offset - read_)) {
      read_ = lineStart_ = static_cast<const char*>(end) - source_.data() + 1;
      ++line_;
    }
    read_ = offset;
    return {line_, static_cast<std::uint32_t>(offset - lineStart_ + 1)};
  }

 private:
  std::string_view source_;
  char lineEnd_;
  std::size_t read_ = 0;
  std::size_t lineStart_ = 0;
  std::uint32_t line_ = 1;
};

}  // namespace layerlint::scan
