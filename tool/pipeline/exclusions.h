#pragma once

#include "config/rules.h"
#include "graph/project_snapshot.h"

namespace layerlint {

/// Marks the snapshot's files that `exclude` is certain to match, whatever the scan finds.
void markExcluded(const Rules& rules, ProjectSnapshot& snapshot);

}  // namespace layerlint
