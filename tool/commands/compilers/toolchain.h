#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "commands/compile_flags.h"
#include "support/watched_file.h"

namespace layerlint {

/// The built-in macros, which no #define can express. Not every compiler has them all.
// clang-format off
constexpr const char* kBuiltinMacros[] = {
    "__has_include", "__has_include_next", "__has_embed", "__has_builtin",
    "__has_constexpr_builtin", "__has_feature", "__has_extension", "__has_attribute",
    "__has_c_attribute", "__has_cpp_attribute", "__has_declspec_attribute", "__has_warning",
    "__is_identifier", "__is_target_arch", "__is_target_vendor", "__is_target_os",
    "__is_target_environment", "__is_target_variant_os", "__is_target_variant_environment",
    "__building_module", "__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__LINE__", "__DATE__",
    "__TIME__", "__TIMESTAMP__", "__COUNTER__", "__INCLUDE_LEVEL__", "_Pragma"};
// clang-format on

/// A feature test such as "__has_builtin(__builtin_trap)", and its value.
using Answer = std::pair<std::string, std::string>;

/// The predefined macros, include folders and features of a compiler, shared by all commands with
/// the same CompilerSetting.
struct Toolchain {
  CompilerSetting setting;
  /// The path of the compiler that was probed. Empty if these are Clang's defaults.
  std::string path;
  std::string refusal;  ///< Why the defaults are used: "is not installed here".
  std::vector<std::string>
      rejectedFlags;   ///< Flags left out of the defaults, as Clang rejects them.
  std::string macros;  ///< As #define lines.
  std::vector<std::string> builtinMacros;
  std::vector<IncludeFolder> folders;
  /// The headers that the compiler includes before any source, as nvcc does cuda_runtime.h.
  /// `macros` leaves out the macros that these headers define.
  std::vector<std::string> forcedIncludes;
  bool hasBooleans = false;             ///< `true` is a keyword.
  std::vector<Answer> answers;          ///< The compiler's values for feature tests.
  std::vector<std::string> unanswered;  ///< Tests that failed, so that Clang's value is used.
  /// The files and folders that the compiler's output depends on.
  std::vector<WatchedFile> watched;
  std::uint64_t environment = 0;  ///< A hash, since variables can hold secrets.

  bool defines(std::string_view macro) const;
  bool isGcc() const { return defines("__GNUC__") && !defines("__clang__"); }

  void fields(auto& visit) {
    visit(setting, path, refusal, rejectedFlags, macros, builtinMacros, folders, forcedIncludes,
          hasBooleans, answers, unanswered, watched, environment);
  }
};

/// The compiler's forced includes, and then those of the flags.
std::vector<std::string> forcedIncludesOf(const Toolchain& toolchain, const CompileFlags& flags);

/// Probes the compiler if it is trusted, and otherwise takes Clang's defaults. Reuses a result from
/// `known` if that is still current. Throws Error if Clang's defaults cannot be had either.
Toolchain findToolchain(const CompilerSetting& setting, const std::vector<std::string>& trusted,
                        const std::vector<Toolchain>& known);

}  // namespace layerlint
