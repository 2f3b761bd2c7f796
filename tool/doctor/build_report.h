#pragma once

#include <string>
#include <vector>

#include "doctor/comparison.h"
#include "scan/coverage/assumptions.h"
#include "scan/scanned.h"

namespace layerlint {

/// The data that `layerlint doctor` prints.
struct BuildReport {
  scan::CommandCounts compilers;
  scan::CommandCounts unfollowedFlags;
  scan::CommandCounts fallbacks;
  std::vector<std::string> notices;  ///< The scan's notices that repeat the counts above.
  Comparison comparison;
};

/// Throws Error.
BuildReport reportOnBuild(const scan::Scanned& scanned);

}  // namespace layerlint
