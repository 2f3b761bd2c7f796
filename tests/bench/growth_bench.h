#pragma once

#include <string>
#include <vector>

namespace layerlint::bench {

/// Prints what ten times the work costs `program` on the shapes that are named, or else on all.
/// Throws Error.
void measureGrowth(const std::string& program, const std::vector<std::string>& names);

}  // namespace layerlint::bench
