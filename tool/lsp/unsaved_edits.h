#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "graph/symbol_index.h"

namespace layerlint::lsp {

/// How a buffer differs from the text that was parsed, so that what the parse found can be shown
/// until the next one.
class UnsavedEdits {
 public:
  UnsavedEdits(std::string_view parsed, std::string_view current);

  /// Where a line of the parsed text is now. Nothing if it was edited or removed.
  std::optional<std::uint32_t> lineNow(std::uint32_t line) const;

  /// The finding at its present place, without the notes on edited lines.
  std::optional<Finding> moved(Finding finding) const;

  /// Whether one of these names, which are sorted, is spelt more often than it was.
  bool addsAnyOf(const std::vector<NameHash>& names) const;

 private:
  /// The lines from `begin` up to `end` are gone, and those after them have moved by `shift`.
  struct Hunk {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::int64_t shift = 0;
  };

  std::vector<Hunk> hunks_;
  std::vector<NameHash> addedNames_;
};

}  // namespace layerlint::lsp
