#include "commands/compilers/toolchain.h"

#include <algorithm>

#include "commands/compilers/clang_defaults.h"
#include "commands/compilers/compiler_names.h"
#include "commands/compilers/compiler_probe.h"
#include "commands/words.h"
#include "support/binary.h"
#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint {
namespace {

bool isScript(const std::string& path) {
  constexpr std::size_t kLargestScript = 256 * 1024;
  return tryReadFile(path, kLargestScript).value_or("").starts_with("#!");
}

/// A script, or a program such as mpicxx, may add flags from any variable.
bool isWrapper(const std::string& path) {
  const CompilerFamily family = realCompilerName(path).family;
  return (family != CompilerFamily::Gcc && family != CompilerFamily::Clang) || isScript(path);
}

/// Hashes the variables that can change the compiler's output.
std::uint64_t hashOfEnvironment(const std::string& path) {
  const bool readsAny = isWrapper(path);
  std::vector<std::string> assignments;
  for (const std::string& assignment : environmentVariables()) {
    const std::string_view name = std::string_view(assignment).substr(0, assignment.find('='));
    // A shell or Make sets these anew for each command.
    if (readsAny
            ? !isOneOf(name, {"_", "PWD", "OLDPWD", "SHLVL", "MAKEFLAGS", "MAKELEVEL", "MFLAGS"})
            : isOneOf(name, {"GCC_EXEC_PREFIX", "COMPILER_PATH", "SDKROOT", "INCLUDE",
                             "EXTERNAL_INCLUDE", "CL", "_CL_", "CCC_OVERRIDE_OPTIONS",
                             "MACOSX_DEPLOYMENT_TARGET", "ROCM_PATH", "HIP_PATH"})) {
      assignments.emplace_back(assignment);
    }
  }
  std::ranges::sort(assignments);
  return hashOf(toBytes(assignments));
}

bool isReusableFor(const Toolchain& earlier, const Toolchain& wanted) {
  return earlier.path == wanted.path && earlier.environment == wanted.environment &&
         toBytes(earlier.setting) == toBytes(wanted.setting) &&
         std::ranges::none_of(earlier.watched, &WatchedFile::mayHaveChanged);
}

}  // namespace

bool Toolchain::defines(std::string_view macro) const {
  return macros.find(concat("#define ", macro, ' ')) != std::string::npos;
}

std::vector<std::string> forcedIncludesOf(const Toolchain& toolchain, const CompileFlags& flags) {
  std::vector<std::string> names = toolchain.forcedIncludes;
  names.insert(names.end(), flags.forcedIncludes.begin(), flags.forcedIncludes.end());
  return names;
}

Toolchain findToolchain(const CompilerSetting& setting, const std::vector<std::string>& trusted,
                        const std::vector<Toolchain>& known) {
  std::string refusal = "cannot be asked for its macros";
  const auto path = setting.program.empty() || !parseCompilerName(setting.program).canBeProbed()
                        ? std::nullopt
                        : trustedCompilerPath(setting.program, trusted, refusal);
  if (path) {
    Toolchain toolchain{.setting = setting, .path = *path, .environment = hashOfEnvironment(*path)};
    for (const Toolchain& earlier : known) {
      if (isReusableFor(earlier, toolchain)) return earlier;
    }
    refusal = probeCompiler(toolchain);
    if (refusal.empty()) return toolchain;
  }
  Toolchain defaults = clangDefaults(setting);
  if (!setting.program.empty()) defaults.refusal = std::move(refusal);
  return defaults;
}

}  // namespace layerlint
