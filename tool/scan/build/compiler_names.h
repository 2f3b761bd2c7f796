#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint::scan {

/// What a compiler's file name says: "aarch64-linux-gnu-g++-12" is a g++ for aarch64-linux-gnu.
struct CompilerName {
  std::string driver;  ///< Empty if the name is that of no known compiler.
  std::string target;

  bool isMsvc() const { return driver == "cl" || driver == "clang-cl"; }
};

CompilerName parseCompilerName(std::string_view program);

/// The path at which the program may be run, or nothing if it is missing or not to be trusted. It
/// is trusted if one of `trusted` (paths or globs) names it, or if it has a compiler's name and
/// lies on PATH or in a system folder. `refusal` then says which it was, and the remedy.
std::optional<std::string> trustedCompilerPath(const std::string& program,
                                               const std::vector<std::string>& trusted,
                                               std::string& refusal);

}  // namespace layerlint::scan
