#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/location.h"

namespace layerlint {

/// Converts between byte offsets and lines, which count from 1. As for a compiler, "\n", "\r\n" and
/// a lone "\r" each end a line.
///
/// The text is indexed lazily: positionOf() reads no further than its offset. Two threads must
/// therefore not share a table, even a const one.
class LineTable {
 public:
  /// `text` must outlive the table.
  explicit LineTable(std::string_view text = {}) : text_(text) {}

  Position positionOf(std::size_t offset) const;

  /// One more than the number of line ends, so the last line may be empty.
  std::uint32_t lineCount() const;

  /// The offset of a line's first byte. The size of the text if there is no such line.
  std::size_t startOf(std::uint32_t number) const;
  /// Without its line end. Empty if there is no such line.
  std::string_view line(std::uint32_t number) const;
  /// "\n", "\r\n" or "\r". Empty for the last line.
  std::string_view lineEndOf(std::uint32_t number) const;

 private:
  void indexUpTo(std::size_t offset) const;

  std::string_view text_;
  mutable std::vector<std::size_t> starts_;  ///< Of the second line and those after it.
  mutable std::size_t indexed_ = 0;          ///< Every line end before this offset is in `starts_`.
};

}  // namespace layerlint
