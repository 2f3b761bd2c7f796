#pragma once

#include <string>
#include <vector>

#include "check/finding.h"

namespace layerlint {

/// Marks the findings that the baseline at `path` knows as suppressed. Returns notices for stderr,
/// such as the entries that are fixed. Throws Error.
std::vector<std::string> applyBaseline(const std::string& path, std::vector<Finding>& findings);

}  // namespace layerlint
