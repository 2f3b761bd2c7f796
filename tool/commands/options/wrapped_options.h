#pragma once

#include <string>
#include <vector>

#include "commands/options/driver_options.h"

namespace layerlint {

/// Parses a driver's arguments. An option that another one wraps, as -Xclang, -Wp and -Xarch_host
/// do, comes out as a plain one, in the place where the driver would pass it on.
std::vector<DriverOption> unwrapOptions(const std::vector<std::string>& arguments,
                                        OptionGrammar grammar);

}  // namespace layerlint
