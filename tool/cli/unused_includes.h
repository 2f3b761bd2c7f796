#pragma once

#include <string>
#include <vector>

#include "cli/exploration.h"
#include "explore/formats.h"

namespace layerlint::cli {

/// The includes that the checks for unused includes report, if one of them is on or `isForced`.
/// `selected` marks by FileId the files that must be indexed. Throws Error.
explore::UnusedIncludes unusedIncludesIn(std::vector<bool> selected, const Exploration& project,
                                         bool isForced, std::vector<std::string>& notices);

}  // namespace layerlint::cli
