#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

/// Compilers that spell their options alike.
enum class CompilerFamily : std::uint8_t {
  Unknown,
  Gcc,
  Clang,
  System,   ///< `cc` and `c++`, which are either.
  Wrapper,  ///< Runs one of those with flags of its own: `mpicxx`, `em++`, `hipcc`.
  Intel,
  Nvcc,
  ClangCl,
  Msvc,
  Ti,
  Iar,
  Armcc,
};

/// What a compiler's file name says: "aarch64-linux-gnu-g++-12" is a GCC for C++ and for
/// aarch64-linux-gnu.
struct CompilerName {
  CompilerFamily family = CompilerFamily::Unknown;
  bool isCxx = false;  ///< It takes a .c file for C++.
  std::string target;

  bool isKnown() const { return family != CompilerFamily::Unknown; }
  bool isMsvc() const {
    return family == CompilerFamily::Msvc || family == CompilerFamily::ClangCl;
  }
  /// Whether it lists its macros and folders as GCC does.
  bool canBeAsked() const { return family < CompilerFamily::Msvc; }
};

CompilerName parseCompilerName(std::string_view program);

/// The same for the file behind any symlinks: `c++` then turns out to be a GCC or a Clang.
CompilerName realCompilerName(const std::string& program);

/// The path at which the program may be run, or nothing if it is missing or not to be trusted. It
/// is trusted if one of `trusted` (paths or globs) names it, or if it has a compiler's name and
/// lies on PATH or in a system folder. `refusal` then says which it was, and the remedy.
std::optional<std::string> trustedCompilerPath(const std::string& program,
                                               const std::vector<std::string>& trusted,
                                               std::string& refusal);

}  // namespace layerlint
