#pragma once

#include <string>
#include <vector>

#include "scan/assumptions.h"
#include "scan/doctor/comparison.h"

namespace layerlint::scan {

/// What `layerlint doctor` tells of a scan.
struct BuildReport {
  CommandCounts compilers;
  CommandCounts unfollowedFlags;
  CommandCounts fallbacks;
  std::vector<std::string> notices;  ///< Those of the scan that say the same as the above.
  Comparison comparison;
};

}  // namespace layerlint::scan
