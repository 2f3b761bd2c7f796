#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"

namespace layerlint {

/// The version that is written. Version 1 holds an SCC by its members, and 2 by its edges.
constexpr unsigned kBaselineVersion = 2;

/// One known finding, or one edge of an SCC: a line of the file that docs/baseline.md describes.
struct BaselineEntry {
  std::string rule;
  Identity identity;
  bool inactive = false;
  std::uint32_t line = 0;  ///< Where it was read.

  /// If so, the identity has that one edge and nothing else.
  bool isEdge() const { return !identity.edges.empty(); }

  /// Lets `rename` change each name of a file, folder, component or layer.
  void changeNames(const std::function<void(std::string&)>& rename);
};

/// The entry's line, without a line end.
std::string spell(const BaselineEntry& entry);

/// The whole file, sorted.
std::string spellBaseline(const std::vector<BaselineEntry>& entries);

/// `path` is for messages. `version`, if given, is set to the file's. Throws Error.
std::vector<BaselineEntry> parseBaseline(std::string text, const std::string& path,
                                         unsigned* version = nullptr);

/// Throws Error.
std::vector<BaselineEntry> loadBaseline(const std::string& path, unsigned* version = nullptr);

}  // namespace layerlint
