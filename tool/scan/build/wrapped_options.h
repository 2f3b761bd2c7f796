#pragma once

#include <string>
#include <vector>

#include "scan/clang/driver_options.h"

namespace layerlint::scan {

/// Parses a driver's arguments. An option that another one wraps, as -Xclang, -Wp and -Xarch_host
/// do, comes out as a plain one, in the place where the driver would pass it on.
std::vector<DriverOption> unwrapOptions(const std::vector<std::string>& arguments,
                                        OptionGrammar grammar);

}  // namespace layerlint::scan
