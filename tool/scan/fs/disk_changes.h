#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "scan/fs/disk.h"
#include "scan/fs/project_tree.h"

namespace layerlint::scan {

struct DiskChanges {
  /// An include might now find another file, so no earlier result holds.
  bool lookUpsChanged = false;
  /// The files whose directives are not what they were.
  std::vector<std::uint32_t> editedFiles;
  /// The record differs at all, if only in a stamp or a line number.
  bool recordChanged = false;
  /// Of the files that were read again.
  std::vector<std::unique_ptr<const Program>> oldPrograms;
};

/// Brings the record up to date. The tree's stamps save taking them again.
DiskChanges refresh(DiskRecord& record, const ProjectTree& tree, const Overlays& overlays,
                    NameTable& names, unsigned jobs);

}  // namespace layerlint::scan
