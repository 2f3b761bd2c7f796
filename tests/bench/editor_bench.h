#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace layerlint::bench {

struct EditorFigures {
  double medianEditSeconds;
  std::uint64_t earlyBytes;  ///< Resident memory after 1,000 edits, or after all if they are fewer.
  std::uint64_t lateBytes;   ///< Resident memory after all edits.
};

/// Starts `program lsp options...` on `root` and opens `file`, which is absolute. The edits take
/// the file's first include line out of the buffer and put it back in turn, and each is timed until
/// its diagnostics arrive. Throws unless the server has really scanned the file.
EditorFigures measureEditor(const std::string& program, const std::vector<std::string>& options,
                            const std::string& root, const std::string& file, unsigned edits);

}  // namespace layerlint::bench
