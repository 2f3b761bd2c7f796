#include "lsp/text_buffer.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace layerlint::lsp {
namespace {

constexpr std::size_t kChunkSize = 256;

Point advanced(Point start, Point extent) {
  return {start.line + extent.line, extent.character + (extent.line == 0 ? start.character : 0)};
}

/// The point, counted from `start`, which does not lie after it.
Point relativeTo(Point start, Point point) {
  return {point.line - start.line,
          point.character - (point.line == start.line ? start.character : 0)};
}

}  // namespace

void TextBuffer::replace(Range range, std::string_view text) {
  range.end = std::max(range.start, range.end);
  while (!after_.empty() && gap() <= range.start) moveGapOn();
  while (gap() > range.start) moveGapBack();
  // One more chunk on each side, since the edit may join a '\r' and a '\n'.
  if (!before_.empty()) moveGapBack();
  const Point start = gap();
  std::string part;
  bool isPastRange = false;
  for (Point end = start; !after_.empty() && !isPastRange; after_.pop_back()) {
    isPastRange = end > range.end;
    part += after_.back().text;
    end = advanced(end, after_.back().extent);
  }
  const LineMap lines(part);
  const std::size_t first = lines.offsetOf(relativeTo(start, range.start));
  part.replace(first, lines.offsetOf(relativeTo(start, range.end)) - first, text);
  insert(part);
}

std::string TextBuffer::text() const {
  std::string text;
  for (const Chunk& chunk : before_) text += chunk.text;
  std::for_each(after_.rbegin(), after_.rend(), [&](const Chunk& chunk) { text += chunk.text; });
  return text;
}

Point TextBuffer::gap() const {
  return before_.empty() ? Point() : advanced(before_.back().start, before_.back().extent);
}

void TextBuffer::insert(std::string_view text) {
  while (!text.empty()) {
    std::size_t size = text.size() < 2 * kChunkSize ? text.size() : kChunkSize;
    if (text.substr(size - 1).starts_with("\r\n")) ++size;
    const std::string_view chunk = text.substr(0, size);
    before_.push_back({std::string(chunk), LineMap(chunk).pointAt(UINT32_MAX, 0), gap()});
    text.remove_prefix(size);
  }
}

void TextBuffer::moveGapBack() {
  after_.push_back(std::move(before_.back()));
  before_.pop_back();
}

void TextBuffer::moveGapOn() {
  after_.back().start = gap();
  before_.push_back(std::move(after_.back()));
  after_.pop_back();
}

}  // namespace layerlint::lsp
