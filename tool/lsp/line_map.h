#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/line_table.h"
#include "support/location.h"

namespace layerlint::lsp {

/// The protocol's position: counted from 0, the character in UTF-16 code units.
struct Point {
  std::uint32_t line = 0;
  std::uint32_t character = 0;

  auto operator<=>(const Point&) const = default;
};

struct Range {
  Point start;
  Point end;

  auto operator<=>(const Range&) const = default;
};

/// The text without a byte-order mark of UTF-8. Editors hide it, and a Position does not count it.
std::string_view afterByteOrderMark(std::string_view text);

/// Converts between the protocol's positions and a compiler's. One that lies beyond its line, or
/// beyond the text, is taken as the end of it.
class LineMap {
 public:
  /// `text` must outlive it.
  explicit LineMap(std::string_view text) : text_(text), lines_(text) {}

  /// Counted from 0, without its line end.
  std::string_view line(std::uint32_t index) const { return lines_.line(index + 1); }
  /// What follows a position on its line.
  std::string_view textFrom(Position position) const;
  /// That of the first line.
  std::string_view lineEnd() const;

  std::size_t offsetOf(Point point) const;
  /// The place of a byte of a line, both counted from 0.
  Point pointAt(std::uint32_t line, std::size_t byte) const;
  Point pointOf(Position position) const;
  /// Without a length, it goes to the end of the line.
  Range rangeOf(const Location& location) const;

 private:
  std::size_t byteOf(Position position) const;

  std::string_view text_;
  LineTable lines_;
};

}  // namespace layerlint::lsp
