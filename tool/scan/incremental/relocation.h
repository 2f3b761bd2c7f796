#pragma once

#include <string>

#include "scan/incremental/results.h"

namespace layerlint::scan {

/// Turns the results for a checkout in one folder into those for the checkout in `root`, as if its
/// files had been copied there. refresh() then finds how they differ. Returns false, and changes
/// nothing, if an include might resolve in another way because of where the checkout lies.
bool relocate(Results& results, const std::string& root);

}  // namespace layerlint::scan
