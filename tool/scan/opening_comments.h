#pragma once

#include <cstddef>
#include <string_view>

namespace layerlint::scan {

/// What the comments before a file's first directive or code have to say.
struct OpeningComments {
  /// The start of the line where a guard belongs: below the licence, and above a comment that
  /// speaks of the next line. npos if that is within a line.
  std::size_t end = 0;
  bool sayGenerated = false;
  bool sayRepeatable = false;
};

OpeningComments readOpeningComments(std::string_view source);

}  // namespace layerlint::scan
