#include "scan/build/toolchain.h"

#include <algorithm>
#include <cstdlib>

#include "scan/build/compiler_names.h"
#include "scan/clang/defaults.h"
#include "scan/limits.h"
#include "support/binary.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

constexpr std::string_view kMark = "LAYERLINT_HAS_";

/// The variables through which the environment adds to a compiler's folders.
std::string searchEnvironment() {
  std::string values;
  for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH",
                           "GCC_EXEC_PREFIX", "COMPILER_PATH", "SDKROOT", "INCLUDE"}) {
    if (const char* value = std::getenv(name)) values += concat(name, '=', value, '\n');
  }
  return values;
}

ProcessResult preprocess(const std::string& path, const CompilerSetting& setting,
                         const std::vector<std::string>& options, const std::string& input) {
  std::vector<std::string> arguments = {path};
  const bool isNvcc = parseCompilerName(path).driver == "nvcc";
  for (const auto* flags : {&setting.flags, &options}) {
    for (const std::string& flag : *flags) {
      // nvcc hands its flags to the host compiler through a shell.
      if (isNvcc && flag.find_first_of(";&|`$<>()'\"\n\t ,") != std::string::npos) continue;
      if (isNvcc && !flag.starts_with("-std=")) arguments.emplace_back("-Xcompiler");
      arguments.push_back(flag);
    }
  }
  const char* language = nameOf(setting.language);
  if (setting.language == Language::Cuda) language = isNvcc ? "cu" : "c++";
  arguments.insert(arguments.end(), {"-E", "-x", language, "-"});
  // Not in the project's folder, where a bare name could find one of its files. The two variables
  // would make the compiler write a dependency file.
  return runProcess({.arguments = std::move(arguments),
                     .folder = "/",
                     .input = input,
                     .environment = {"LC_ALL=C", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"},
                     .timeoutSeconds = kCompilerTimeoutSeconds});
}

void readMacros(std::string_view output, Toolchain& toolchain) {
  constexpr std::string_view kDefine = "#define ";
  for (const std::string_view line : split(output, '\n')) {
    if (!line.starts_with(kDefine)) continue;
    const std::string_view rest = line.substr(kDefine.size());
    const std::string_view name = rest.substr(0, rest.find_first_of(" (\r"));
    if (name.starts_with(kMark)) {
      toolchain.builtinMacros.emplace_back(name.substr(kMark.size()));
    } else if (!name.starts_with("__has_include") && name != "__CUDA_ARCH__") {
      // Old GCCs wrap the first in a macro; nvcc sets the second only for its device pass.
      toolchain.macros += concat(line, '\n');
    }
  }
  std::ranges::sort(toolchain.builtinMacros);
}

/// False if the text has no list of folders.
bool readFolders(std::string_view log, Toolchain& toolchain) {
  const auto watch = [&](std::string_view path) {
    toolchain.witnesses.emplace_back(path, stampOf(std::string(path)));
  };
  constexpr std::string_view kAbsent = "ignoring nonexistent directory \"";
  constexpr std::string_view kCandidate = "Found candidate GCC installation: ";
  constexpr std::string_view kFramework = " (framework directory)";
  bool isInList = false;
  for (const std::string_view whole : split(log, '\n')) {
    std::string_view line = trim(whole);
    if (line == "End of search list.") return isInList;
    if (line == "#include <...> search starts here:") {
      isInList = true;
    } else if (isInList) {
      const bool isFramework = line.ends_with(kFramework);
      if (isFramework) line.remove_suffix(kFramework.size());
      toolchain.folders.push_back({IncludeFolder::Group::System, joinPath("/", line), isFramework});
      watch(joinPath(toolchain.folders.back().path, "stdc-predef.h"));
    } else if (line.starts_with(kAbsent)) {
      watch(line.substr(kAbsent.size(), line.size() - kAbsent.size() - 1));
    } else if (line.starts_with(kCandidate)) {
      watch(parentPath(line.substr(kCandidate.size())));
    } else if (whole.starts_with(" /") || whole.starts_with(" \"/")) {
      // The program that does the work, behind any wrapper.
      line.remove_prefix(line.find('/'));
      watch(line.substr(0, line.find(whole[1] == '"' ? '"' : ' ')));
    }
  }
  return false;
}

/// Empty on success.
std::string ask(Toolchain& toolchain) {
  std::string input;
  for (const char* name : kBuiltinMacros) {
    input += concat("#ifdef ", name, "\n#define ", kMark, name, "\n#endif\n");
  }
  const std::int64_t moment = fileClockNow();
  toolchain.witnesses.emplace_back(toolchain.path, stampOf(toolchain.path));
  const ProcessResult result = preprocess(toolchain.path, toolchain.setting, {"-dM", "-v"}, input);
  if (!result.failure.empty()) {
    for (const std::string_view line : split(result.errors, '\n')) {
      if (line.find("error:") != line.npos || line.find(" fatal ") != line.npos) {
        return concat(result.failure, " (", trim(line), ')');
      }
    }
    return result.failure;
  }
  readMacros(result.output, toolchain);
  if (!readFolders(result.errors, toolchain) || toolchain.macros.empty()) {
    return "did not list its macros and include folders";
  }
  for (const auto& [path, stamp] : toolchain.witnesses) {
    if (!stamp.isSettledAt(moment)) toolchain.environment = "unsettled";
  }
  return {};
}

bool stillHolds(const Toolchain& earlier, const Toolchain& wanted) {
  return earlier.path == wanted.path && earlier.environment == wanted.environment &&
         toBytes(earlier.setting) == toBytes(wanted.setting) &&
         std::ranges::all_of(earlier.witnesses, [](const auto& witness) {
           return stampOf(witness.first) == witness.second;
         });
}

}  // namespace

bool Toolchain::defines(std::string_view macro) const {
  return macros.find(concat("#define ", macro, ' ')) != std::string::npos;
}

Toolchain findToolchain(const CompilerSetting& setting, const std::vector<std::string>& trusted,
                        const std::vector<Toolchain>& known) {
  std::string refusal = "cannot be asked for its macros";
  const auto path = setting.isMsvc || setting.program.empty()
                        ? std::nullopt
                        : trustedCompilerPath(setting.program, trusted, refusal);
  if (path) {
    Toolchain toolchain{.setting = setting, .path = *path, .environment = searchEnvironment()};
    for (const Toolchain& earlier : known) {
      if (stillHolds(earlier, toolchain)) return earlier;
    }
    refusal = ask(toolchain);
    if (refusal.empty()) return toolchain;
  }
  Toolchain defaults = clangDefaults(setting);
  if (!setting.program.empty()) {
    defaults.notice = concat("the compiler '", setting.program, "' ", refusal,
                             "; its commands were scanned with Clang's own macros and folders");
  }
  return defaults;
}

std::optional<std::vector<std::string>> askCompiler(const Toolchain& toolchain,
                                                    const std::vector<std::string>& questions) {
  std::string input;
  for (const std::string& question : questions) input += concat(kMark, ' ', question, '\n');
  const ProcessResult result = preprocess(toolchain.path, toolchain.setting, {"-P"}, input);
  std::vector<std::string> answers;
  for (const std::string_view line : split(result.output, '\n')) {
    if (line.starts_with(kMark)) answers.emplace_back(trim(line.substr(kMark.size())));
  }
  if (!result.failure.empty() || answers.size() != questions.size()) return std::nullopt;
  return answers;
}

}  // namespace layerlint::scan
