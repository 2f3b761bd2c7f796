#pragma once

#include <vector>

#include "check/file_sets.h"
#include "check/finding.h"
#include "check/subject.h"

namespace layerlint {

/// A gap for each rule whose faults could lie in what Doxygen visibly cut from its graphs.
std::vector<Finding> findUndecidedRules(const Subject& subject, FileSets& sets);

}  // namespace layerlint
