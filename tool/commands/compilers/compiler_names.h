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
  System,   ///< `cc` and `c++`, which may be GCC or Clang.
  Wrapper,  ///< Runs GCC or Clang with extra flags: `mpicxx`, `em++`, `hipcc`.
  Intel,
  Nvcc,
  ClangCl,
  Msvc,
  Ti,
  Iar,
  Armcc,
};

/// The parts of a compiler's file name: "aarch64-linux-gnu-g++-12" is a GCC for C++ that targets
/// aarch64-linux-gnu.
struct CompilerName {
  CompilerFamily family = CompilerFamily::Unknown;
  bool isCxx = false;  ///< The driver compiles a .c file as C++.
  std::string target;

  bool isKnown() const { return family != CompilerFamily::Unknown; }
  bool isMsvc() const {
    return family == CompilerFamily::Msvc || family == CompilerFamily::ClangCl;
  }
  /// Whether the compiler can print its macros and include folders as GCC does.
  bool canBeProbed() const { return family < CompilerFamily::Msvc; }
};

CompilerName parseCompilerName(std::string_view program);

/// parseCompilerName after following symlinks, which shows whether `c++` is GCC or Clang.
CompilerName realCompilerName(const std::string& program);

/// The path at which the program may be run. A program is trusted if one of `trusted` (paths or
/// globs) matches it, or if it has a compiler's name and lies on PATH or in a system folder. For a
/// missing or untrusted program, returns nullopt and sets `refusal` to the cause and the remedy.
std::optional<std::string> trustedCompilerPath(const std::string& program,
                                               const std::vector<std::string>& trusted,
                                               std::string& refusal);

}  // namespace layerlint
