#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "support/files.h"
#include "symbols/symbol_table.h"

namespace layerlint {

/// What a parse must know of a precompiled header that it starts from, and of those below that.
struct Precompiled {
  std::string path;
  /// Each file in it, with the files that its #include lines name. These are SymbolTable indexes.
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> includes;
  std::vector<std::uint32_t> forcedIncludes;
  std::unordered_set<std::uint64_t> identifiers;  ///< The hash of each that its files have.
};

/// What a parse is to index.
struct IndexScope {
  SymbolTable& table;
  const PathSet& fragments;  ///< See FileSymbols.
  PathSet files;             ///< The real paths of the files whose uses are recorded.
};

}  // namespace layerlint
