#pragma once

#include <vector>

#include "check/check_context.h"
#include "check/file_sets.h"
#include "check/finding.h"

namespace layerlint {

/// A gap for each rule whose faults could lie in what Doxygen visibly cut from its graphs.
std::vector<Finding> findUndecidedRules(const CheckContext& subject, FileSets& sets);

}  // namespace layerlint
