#include "scan/build/compiler_names.h"

#include <fnmatch.h>

#include <algorithm>

#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

constexpr std::string_view kDrivers[] = {"clang-cl", "clang++", "clang", "gcc",  "g++", "c++",
                                         "cc",       "cl",      "nvcc",  "icpx", "icx"};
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

bool isNamedBy(const std::string& path, const std::string& pattern) {
  // Without `..`, which would let "/opt/tools/*" stand for anything.
  const std::string located = joinPath(resolvedPath(parentPath(path)), fileName(path));
  const std::string written = path == normalPath(path) ? path : located;
  const std::string absolute = pattern.starts_with('*') ? pattern : absolutePath(pattern);
  for (const std::string& name : {written, located, resolvedPath(path)}) {
    if (name == resolvedPath(pattern) || fnmatch(absolute.c_str(), name.c_str(), 0) == 0) {
      return true;
    }
  }
  return pattern.find('/') == std::string::npos &&
         fnmatch(pattern.c_str(), std::string(fileName(path)).c_str(), 0) == 0;
}

}  // namespace

CompilerName parseCompilerName(std::string_view program) {
  const std::string lower = lowerCase(program.substr(program.find_last_of("/\\") + 1));
  std::string_view name = lower;
  for (const std::string_view ending : {".exe", "-posix", "-win32"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  name = name.substr(0, name.find_last_not_of("0123456789.-") + 1);
  for (const std::string_view driver : kDrivers) {
    if (name == driver) return {std::string(driver)};
    if (name.ends_with(concat('-', driver))) {
      return {std::string(driver), std::string(name.substr(0, name.size() - driver.size() - 1))};
    }
  }
  return {};
}

std::optional<std::string> trustedCompilerPath(const std::string& program,
                                               const std::vector<std::string>& trusted,
                                               std::string& refusal) {
  std::optional<std::string> path = program.starts_with('/') ? program : findOnPath(program);
  if (!path || !isRegularFile(*path)) {
    refusal = "is not installed here";
    return std::nullopt;
  }
  if ((!parseCompilerName(program).driver.empty() && isInTrustedFolder(*path)) ||
      std::ranges::any_of(trusted,
                          [&](const auto& pattern) { return isNamedBy(*path, pattern); })) {
    return path;
  }
  refusal =
      "is not a known compiler on PATH or in a system folder, and was not run (allow it "
      "with --trust-compiler)";
  return std::nullopt;
}

}  // namespace layerlint::scan
