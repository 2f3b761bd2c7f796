#pragma once

#include <string>
#include <vector>

namespace layerlint::scan {

struct DriverOption {
  /// One name for all the ways to write it: "-I" for `--include-directory=` and cl's `/I` too.
  /// Empty for an input file, and for an option that Clang does not know.
  std::string name;
  std::vector<std::string> values;
  std::vector<std::string> written;  ///< The arguments that it was made of.
};

/// Parses a compiler's arguments with the option table of Clang's driver, in GCC or cl mode.
std::vector<DriverOption> parseDriverOptions(const std::vector<std::string>& arguments,
                                             bool isMsvc);

}  // namespace layerlint::scan
