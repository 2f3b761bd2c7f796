#include "support/line_table.h"

#include <algorithm>

#include "support/text.h"

namespace layerlint {

void LineTable::indexUpTo(std::size_t offset) const {
  if (offset <= indexed_) return;
  constexpr std::size_t kInitialLines = 120;  // Enough for the includes of most sources.
  starts_.reserve(kInitialLines);
  const std::string_view head = text_.substr(0, offset);
  std::size_t lf = head.find('\n', indexed_);
  std::size_t cr = head.find('\r', indexed_);
  while (lf != npos || cr != npos) {
    if (lf < cr) {
      starts_.push_back(lf + 1);
      lf = head.find('\n', lf + 1);
    } else {
      if (!text_.substr(cr + 1).starts_with('\n')) starts_.push_back(cr + 1);
      cr = head.find('\r', cr + 1);
    }
  }
  indexed_ = offset;
}

Position LineTable::positionOf(std::size_t offset) const {
  indexUpTo(offset);
  const auto next = offset == indexed_ ? starts_.end() : std::ranges::upper_bound(starts_, offset);
  const std::size_t start = next == starts_.begin() ? 0 : next[-1];
  return {static_cast<std::uint32_t>(next - starts_.begin() + 1),
          static_cast<std::uint32_t>(offset - start + 1)};
}

std::uint32_t LineTable::lineCount() const {
  indexUpTo(text_.size());
  return static_cast<std::uint32_t>(starts_.size() + 1);
}

std::size_t LineTable::startOf(std::uint32_t number) const {
  if (number == 0 || number > lineCount()) return text_.size();
  return number == 1 ? 0 : starts_[number - 2];
}

std::string_view LineTable::line(std::uint32_t number) const {
  const std::size_t start = startOf(number);
  if (start == text_.size()) return {};
  const std::string_view whole = text_.substr(start, startOf(number + 1) - start);
  return whole.substr(0, whole.find_last_not_of("\r\n") + 1);
}

std::string_view LineTable::lineEndOf(std::uint32_t number) const {
  return text_.substr(0, startOf(number + 1))
      .substr(std::min(startOf(number) + line(number).size(), startOf(number + 1)));
}

}  // namespace layerlint
