#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"

namespace layerlint {

/// One known finding: one line of the file that docs/baseline.md describes.
struct BaselineEntry {
  std::string rule;
  Identity identity;
  bool inactive = false;
  std::uint32_t line = 0;  ///< Where it was read.
};

/// The entry's line, without a line end.
std::string spell(const BaselineEntry& entry);

/// The whole file, sorted.
std::string spellBaseline(const std::vector<BaselineEntry>& entries);

/// `path` is for messages. Throws Error.
std::vector<BaselineEntry> parseBaseline(std::string text, const std::string& path);

/// Throws Error.
std::vector<BaselineEntry> loadBaseline(const std::string& path);

}  // namespace layerlint
