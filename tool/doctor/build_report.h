#pragma once

#include <string>
#include <vector>

#include "doctor/comparison.h"
#include "scan/coverage/assumptions.h"
#include "scan/scanned.h"

namespace layerlint {

/// What `layerlint doctor` tells of a scan.
struct BuildReport {
  scan::CommandCounts compilers;
  scan::CommandCounts unfollowedFlags;
  scan::CommandCounts fallbacks;
  std::vector<std::string> notices;  ///< Those of the scan that say the same as the above.
  Comparison comparison;
};

/// Throws Error.
BuildReport reportOnBuild(const scan::Scanned& scanned);

}  // namespace layerlint
