#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "scan/fs/disk.h"
#include "scan/fs/project_tree.h"

namespace layerlint::scan {

struct DiskChanges {
  /// An include might now resolve to another file, so every earlier result is invalid.
  bool lookUpsChanged = false;
  /// The files whose directives have changed.
  std::vector<std::uint32_t> editedFiles;
  /// The record has changed in any way, even if only in a stamp or a line number.
  bool recordChanged = false;
  /// The previous programs of the files that were read again.
  std::vector<std::unique_ptr<const Program>> oldPrograms;
};

/// Brings the record up to date. Reuses the tree's stamps, to avoid a second stat of each file.
DiskChanges refresh(DiskRecord& record, const ProjectTree& tree, const Overlays& overlays,
                    NameTable& names, unsigned jobs);

}  // namespace layerlint::scan
