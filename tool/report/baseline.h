#pragma once

#include <string>
#include <vector>

#include "check/finding.h"
#include "report/baseline_file.h"

namespace layerlint {

/// Marks the findings that the baseline at `path` knows as suppressed. Returns notices for stderr,
/// such as the entries that are fixed. Throws Error.
std::vector<std::string> applyBaseline(const std::string& path, std::vector<Finding>& findings);

/// An entry for each finding that is neither excused nor a gap.
std::vector<BaselineEntry> recordBaseline(const std::vector<Finding>& findings);

/// What is left of the entries: each is dropped, or cut down to what the findings still need.
std::vector<BaselineEntry> pruneBaseline(const std::vector<BaselineEntry>& entries,
                                         const std::vector<Finding>& findings);

}  // namespace layerlint
