#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "commands/build_model.h"
#include "scan/incremental/results.h"

// The assumptions of a scan, each with the number of commands that it affects.

namespace layerlint::scan {

using CommandCounts = std::map<std::string, std::size_t>;

/// A sentence for each compiler that commands name: what it is, and whether it was asked.
CommandCounts describeCompilers(const BuildModel& model);

/// The flags that may bear on preprocessing and are not followed.
CommandCounts unfollowedFlags(const BuildModel& model);

/// The reasons why commands fell back to Clang's preprocessor: "src/a.h:3: __LINE__".
CommandCounts fallbackReasons(const Results& results, const std::string& root);

/// A notice for each compiler that was not asked, and one for all unfollowed flags.
std::vector<std::string> assumptionNotices(const BuildModel& model);

}  // namespace layerlint::scan
