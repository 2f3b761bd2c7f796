#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace layerlint {

/// Counted from 1, the column in bytes, as compilers do. Line 0 means that the place is not known.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
};

struct Location {
  std::string path;  ///< Absolute. Empty for a message about no file in particular.
  Position position;
  std::uint32_t length = 0;  ///< The bytes to underline, where known.

  auto operator<=>(const Location&) const = default;
};

/// A message and the location that it is about.
struct Diagnostic {
  Location location;
  std::string message;

  auto operator<=>(const Diagnostic&) const = default;
};

}  // namespace layerlint
