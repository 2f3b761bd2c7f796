#pragma once

#include <vector>

#include "check/check_context.h"
#include "check/file_sets.h"
#include "check/finding.h"

namespace layerlint {

/// Without a scan: a gap for each rule whose violations could lie in the part that Doxygen visibly
/// truncated from its graphs.
std::vector<Finding> findUndecidedRules(const CheckContext& context, FileSets& sets);

}  // namespace layerlint
