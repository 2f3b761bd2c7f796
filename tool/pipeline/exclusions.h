#pragma once

#include "config/rules.h"
#include "graph/project_snapshot.h"

namespace layerlint {

/// Marks the surveyed files that `exclude` is sure to name, whatever the scan will find.
void markExcluded(const Rules& rules, ProjectSnapshot& snapshot);

}  // namespace layerlint
