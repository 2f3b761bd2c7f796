#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "graph/algorithms/paths.h"
#include "graph/chains/translation_unit_view.h"

namespace layerlint {

/// The paths onward from imported modules. Each module is a translation unit of its own, so after
/// each import a path goes on as the commands of that module would.
class ModulePaths {
 public:
  /// `files` has the file of each node of `hops`. `importer` selects the configuration, and may be
  /// kNone. Unless `activeOnly`, a path may have hops that need other macros.
  ModulePaths(TranslationUnitView& view, const Digraph& hops, std::span<const FileId> files,
              std::span<const std::uint32_t> ends, CommandId importer, bool activeOnly);

  /// `node` is that of an imported file.
  Path from(std::uint32_t node) const { return table_->from(node); }

  /// The first hop of such a path that a module does not take, or kNone.
  IncludeId firstSkipped(const Path& path) const;

 private:
  std::optional<PathTable> table_;
  std::unordered_set<IncludeId> skipped_;
};

}  // namespace layerlint
