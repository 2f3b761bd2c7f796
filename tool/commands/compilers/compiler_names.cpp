#include "commands/compilers/compiler_names.h"

#include <algorithm>
#include <utility>

#include "commands/words.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Family = CompilerFamily;

/// These may have a target before them and a version after: `aarch64-linux-gnu-g++-12`.
constexpr std::pair<std::string_view, Family> kDrivers[] = {
    {"clang-cl", Family::ClangCl}, {"clang++", Family::Clang}, {"clang", Family::Clang},
    {"gcc", Family::Gcc},          {"g++", Family::Gcc},       {"c++", Family::System},
    {"cc", Family::System},        {"nvcc", Family::Nvcc}};

Family familyOfExactName(std::string_view name) {
  if (isOneOf(name, {"cl", "icl", "icx-cl"})) return Family::Msvc;
  if (isOneOf(name, {"icx", "icpx", "icc", "icpc", "dpcpp"})) return Family::Intel;
  if (isOneOf(name, {"armclang", "armclang++", "tiarmclang", "amdclang", "amdclang++"})) {
    return Family::Clang;
  }
  if (isOneOf(name, {"mpicc", "mpicxx", "mpic++", "mpiicx", "mpiicpx", "mpiicc", "mpiicpc", "emcc",
                     "em++", "hipcc"})) {
    return Family::Wrapper;
  }
  if (isOneOf(name, {"cl2000", "cl430", "cl55", "cl6x", "cl7x", "clpru", "cl-arp32", "armcl"})) {
    return Family::Ti;
  }
  if (isOneOf(name, {"iccarm", "iccavr", "iccriscv", "iccrx", "iccrl78", "iccrh850", "iccstm8",
                     "iccv850", "icc430", "icc8051"})) {
    return Family::Iar;
  }
  return name == "armcc" ? Family::Armcc : Family::Unknown;
}

constexpr std::string_view kSystemFolders[] = {"/usr/bin", "/bin", "/usr/local/bin", "/usr/lib",
                                               "/usr/lib64"};

bool isInTrustedFolder(const std::string& path) {
  const auto folder = realPath(std::string(parentPath(path)));
  return folder &&
         (std::ranges::any_of(kSystemFolders,
                              [&](std::string_view system) { return isWithin(*folder, system); }) ||
          std::ranges::any_of(pathFolders(), [&](const std::string& listed) {
            return realPath(listed) == folder;
          }));
}

bool matchesTrustPattern(const std::string& path, const std::string& pattern) {
  // Without `..`, which would let "/opt/tools/*" stand for anything.
  const std::string inRealFolder = joinPath(resolvedPath(parentPath(path)), fileName(path));
  const std::string written = path == normalPath(path) ? path : inRealFolder;
  const std::string absolute = pattern.starts_with('*') ? pattern : absolutePath(pattern);
  for (const std::string& name : {written, inRealFolder, resolvedPath(path)}) {
    if (name == resolvedPath(pattern) || matchesShellPattern(absolute, name)) {
      return true;
    }
  }
  return pattern.find('/') == std::string::npos &&
         matchesShellPattern(pattern, std::string(fileName(path)));
}

}  // namespace

CompilerName parseCompilerName(std::string_view program) {
  const std::string lower = lowerCase(program.substr(program.find_last_of("/\\") + 1));
  std::string_view name = lower;
  for (const std::string_view ending : {".exe", ".bat", "-posix", "-win32", ".openmpi", ".mpich"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  const Family exact = familyOfExactName(name);
  name = name.substr(0, name.find_last_not_of("0123456789.-") + 1);
  CompilerName parsed{exact, name.ends_with("++") || name.ends_with("xx") ||
                                 name.ends_with("cpx") || name.ends_with("cpc") ||
                                 program.ends_with("mpiCC")};
  for (const auto& [driver, family] : kDrivers) {
    if (parsed.isKnown() || (name != driver && !name.ends_with(concat('-', driver)))) continue;
    parsed.family = family;
    if (name != driver) parsed.target = name.substr(0, name.size() - driver.size() - 1);
  }
  return parsed;
}

CompilerName realCompilerName(const std::string& program) {
  const auto path = isAbsolutePath(program) ? program : findOnPath(program);
  return parseCompilerName(realPath(path.value_or("")).value_or(program));
}

std::optional<std::string> trustedCompilerPath(const std::string& program,
                                               const std::vector<std::string>& trusted,
                                               std::string& refusal) {
  std::optional<std::string> path = isAbsolutePath(program) ? program : findOnPath(program);
  if (!path || !isRegularFile(*path)) {
    refusal = "is not installed here";
    return std::nullopt;
  }
  if ((parseCompilerName(program).isKnown() && isInTrustedFolder(*path)) ||
      std::ranges::any_of(
          trusted, [&](const auto& pattern) { return matchesTrustPattern(*path, pattern); })) {
    return path;
  }
  refusal =
      "is not a known compiler on PATH or in a system folder, and was not run (allow it "
      "with --trust-compiler)";
  return std::nullopt;
}

}  // namespace layerlint
