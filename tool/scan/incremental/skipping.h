#pragma once

#include <cstdint>
#include <vector>

namespace layerlint::scan {

/// The files that are scanned only if a translation unit reads them or another file leads to them.
struct Skipping {
  std::vector<std::uint32_t> files;  ///< Sorted indexes into ProjectSnapshot::files.
  bool readsText = false;            ///< The graph needs their text even if they are skipped.

  void fields(auto& visit) { visit(files, readsText); }
};

}  // namespace layerlint::scan
