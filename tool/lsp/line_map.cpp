#include "lsp/line_map.h"

#include <algorithm>

namespace layerlint::lsp {
namespace {

/// The UTF-16 code units of the character that a byte of UTF-8 starts.
std::uint32_t unitsOf(unsigned char byte) {
  if ((byte & 0xC0) == 0x80) return 0;
  return byte >= 0xF0 ? 2 : 1;
}

std::uint32_t lineIndexOf(Position position) {
  return std::max(position.line, 1U) - 1;
}

}  // namespace

std::string_view afterByteOrderMark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

std::string_view LineMap::textFrom(Position position) const {
  const std::string_view text = line(lineIndexOf(position));
  return text.substr(std::min(byteOf(position), text.size()));
}

std::string_view LineMap::lineEnd() const {
  return lines_.lineCount() == 1 ? "\n" : lines_.lineEndOf(1);
}

std::size_t LineMap::offsetOf(Point point) const {
  std::size_t offset = lines_.startOf(point.line + 1);
  std::uint32_t units = 0;
  for (const char byte : line(point.line)) {
    units += unitsOf(byte);
    if (units > point.character) break;
    ++offset;
  }
  return offset;
}

Point LineMap::pointAt(std::uint32_t line, std::size_t byte) const {
  const bool isBeyond = line >= lines_.lineCount();
  Point point{.line = isBeyond ? lines_.lineCount() - 1 : line};
  for (const char each : this->line(point.line).substr(0, isBeyond ? text_.size() : byte)) {
    point.character += unitsOf(each);
  }
  return point;
}

std::size_t LineMap::byteOf(Position position) const {
  const std::size_t mark = position.line <= 1 ? text_.size() - afterByteOrderMark(text_).size() : 0;
  return mark + std::max(position.column, 1U) - 1;
}

Point LineMap::pointOf(Position position) const {
  return pointAt(lineIndexOf(position), byteOf(position));
}

Range LineMap::rangeOf(const Location& location) const {
  const std::size_t length = location.length != 0 ? location.length : text_.size();
  return {pointOf(location.position),
          pointAt(lineIndexOf(location.position), byteOf(location.position) + length)};
}

}  // namespace layerlint::lsp
