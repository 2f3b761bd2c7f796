#pragma once

#include "config/rules.h"
#include "graph/survey.h"

namespace layerlint {

/// Marks the surveyed files that `exclude` is sure to name, whatever the scan will find.
void markExcluded(const Rules& rules, Survey& survey);

}  // namespace layerlint
