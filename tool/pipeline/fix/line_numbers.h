#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "support/line_table.h"
#include "support/text.h"

namespace layerlint {

/// The edited text behind a #line, so that the code below the edits has its old line numbers.
/// Macros paste `__LINE__` into names, which a proof compares.
inline std::string withOldLineNumbers(std::string_view old, std::string_view edited) {
  // If lines are added, this wraps around, as Clang's count then does.
  const std::uint32_t first = 1 + LineTable(old).lineCount() - LineTable(edited).lineCount();
  return concat("#line ", first, '\n', edited);
}

}  // namespace layerlint
