#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/finding.h"

namespace layerlint {

struct FixedText {
  std::string contents;
  std::size_t fixes = 0;  ///< How many were applied.
  std::vector<const Fix*> leftOut;
};

/// Applies fixes to a file's bytes, keeping its encoding, byte-order mark and line ends. A fix that
/// overlaps an earlier one, or that does not fit the text, is left out.
FixedText applyFixes(const std::string& contents, std::span<const Fix* const> fixes);

}  // namespace layerlint
