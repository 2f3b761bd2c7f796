#include "commands/compilers/compiler_probe.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "commands/compilers/common_feature_tests.h"
#include "commands/compilers/compiler_names.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

// The probe reads its results from the macros that -dM prints: the generated input defines a
// LAYERLINT_ macro for each condition that holds.

namespace layerlint {
namespace {

using Arguments = std::vector<std::string>;

constexpr std::string_view kDefine = "#define ";
constexpr std::string_view kHasBuiltinMacro = "LAYERLINT_HAS_";
constexpr std::string_view kHasBooleans = "LAYERLINT_TRUE";
/// `LAYERLINT_ANSWER_7_4 16` sets bit 4 in the value of feature test 7.
constexpr std::string_view kAnswer = "LAYERLINT_ANSWER_";

Arguments argumentsFor(const Toolchain& toolchain, std::string_view dump) {
  const CompilerSetting& setting = toolchain.setting;
  const CompilerFamily family = parseCompilerName(toolchain.path).family;
  Arguments flags = setting.flags;
  flags.insert(flags.end(), {concat(setting.isMsvc ? "/clang:" : "", dump), "-v"});
  Arguments arguments = {toolchain.path};
  if (setting.isMsvc) arguments.emplace_back("--driver-mode=cl");
  for (const std::string& flag : flags) {
    if (family == CompilerFamily::Nvcc) {
      // nvcc hands its flags to the host compiler through a shell.
      if (flag.find_first_of(";&|`$<>()'\"\n\t ,") != std::string::npos) continue;
      if (!flag.starts_with("-std=")) arguments.emplace_back("-Xcompiler");
    }
    arguments.push_back(flag);
  }
  arguments.emplace_back("-E");
  if (setting.isMsvc) {
    arguments.emplace_back(setting.language == Language::C ? "/TC" : "/TP");
  } else if (family == CompilerFamily::Nvcc && isOffloading(setting.language)) {
    arguments.insert(arguments.end(), {"-x", "cu"});
  } else {
    if (isOffloading(setting.language))
      arguments.insert(arguments.end(), {"--cuda-host-only", "-nogpulib"});
    arguments.insert(arguments.end(), {"-x", nameOf(setting.language)});
  }
  arguments.emplace_back("-");
  return arguments;
}

ProcessResult preprocess(const Toolchain& toolchain, std::string input,
                         std::string_view dump = "-dM") {
  // The first two variables would make the compiler write a dependency file. The include path
  // variables are unset because parseCommand adds their folders to each command.
  Arguments environment = {"DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES", "LC_ALL=C"};
  environment.insert(environment.end(), std::begin(kIncludePathVariables),
                     std::end(kIncludePathVariables));
  // Not in the project's folder, where a bare name could find one of its files.
  return runProcess({.arguments = argumentsFor(toolchain, dump),
                     .folder = "/",
                     .input = std::move(input),
                     .environment = std::move(environment),
                     .timeoutSeconds = kCompilerTimeoutSeconds});
}

std::string inputFor(const Arguments& featureTests) {
  std::string input;
  for (std::size_t index = 0; index < featureTests.size(); ++index) {
    const std::string& featureTest = featureTests[index];
    const std::string define = concat(kDefine, kAnswer, index, '_');
    // Older GCCs reject a scoped attribute name in C.
    input += concat("#if defined ", featureTest.substr(0, featureTest.find('(')),
                    featureTest.find("::") == featureTest.npos
                        ? ""
                        : " && (defined __cplusplus || defined __clang__ || __GNUC__ >= 14)",
                    '\n', define, " 0\n#undef LAYERLINT_Q\n#define LAYERLINT_Q ", featureTest,
                    "\n#if LAYERLINT_Q == 1\n", define, "0 1\n#elif LAYERLINT_Q\n");
    constexpr int kBitsOfDate = 18;  // Some tests give a date, such as 201803.
    for (int bit = 0; bit < kBitsOfDate; ++bit) {
      input += concat("#if LAYERLINT_Q&", 1 << bit, '\n', define, bit, ' ', 1 << bit, "\n#endif\n");
    }
    input += "#endif\n#endif\n";
  }
  return input + "#undef LAYERLINT_Q\n";
}

std::vector<Answer> readAnswers(std::string_view output, const Arguments& featureTests) {
  std::vector<int> values(featureTests.size(), -1);
  const std::string start = concat(kDefine, kAnswer);
  for (const std::string_view line : split(output, '\n')) {
    if (!line.starts_with(start)) continue;
    std::size_t index = values.size();
    int part = 0;
    std::from_chars(line.data() + start.size(), line.data() + line.size(), index);
    std::from_chars(line.data() + line.rfind(' ') + 1, line.data() + line.size(), part);
    if (index < values.size()) values[index] = std::max(values[index], 0) | part;
  }
  std::vector<Answer> answers;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (values[index] >= 0)
      answers.emplace_back(featureTests[index], std::to_string(values[index]));
  }
  return answers;
}

void readMacros(std::string_view output, Toolchain& toolchain) {
  for (const std::string_view line : split(output, '\n')) {
    if (!line.starts_with(kDefine)) continue;
    const std::string_view rest = line.substr(kDefine.size());
    const std::string_view name = rest.substr(0, rest.find_first_of(" (\r"));
    if (name.starts_with(kHasBuiltinMacro)) {
      toolchain.builtinMacros.emplace_back(name.substr(kHasBuiltinMacro.size()));
    } else if (name == kHasBooleans) {
      toolchain.hasBooleans = true;
    } else if (!name.starts_with(kAnswer) && !name.starts_with("__has_include") &&
               name != "__CUDA_ARCH__") {
      // Old GCCs wrap __has_include in a macro; nvcc sets the last only for its device pass.
      toolchain.macros += concat(line, '\n');
    }
  }
  std::ranges::sort(toolchain.builtinMacros);
}

/// -dM mixes the macros of the compiler's forced includes with the predefined ones, and their
/// include guards would then make the scan skip those headers. -dD shows where each macro is
/// defined.
void separateForcedIncludes(Toolchain& toolchain) {
  const ProcessResult result = preprocess(toolchain, {}, "-dD");
  std::map<std::string_view, std::string_view> macros;
  int depth = 0;
  for (const std::string_view line : split(result.output, '\n')) {
    if (const std::size_t open = line.find('"'); line.starts_with("# ") && open != line.npos) {
      // A line marker. Its first flag is 1 where a file is entered, and 2 where one is left.
      const std::size_t close = line.rfind('"');
      const std::string_view path = line.substr(open + 1, close - open - 1);
      const std::string_view flags = line.substr(close + 1);
      if (flags.starts_with(" 2") && depth > 0) --depth;
      if (!flags.starts_with(" 1") || path.starts_with('<') || path.ends_with("/stdc-predef.h"))
        continue;
      if (depth++ == 0) toolchain.forcedIncludes.push_back(joinPath("/", path));
    } else if (depth == 0 && (line.starts_with(kDefine) || line.starts_with("#undef "))) {
      const std::string_view rest = line.substr(line.find(' ') + 1);
      macros[rest.substr(0, rest.find_first_of(" (\r"))] = line;
    }
  }
  if (!result.failure.empty() || macros.empty()) toolchain.forcedIncludes.clear();
  if (toolchain.forcedIncludes.empty()) return;
  std::string lines;
  for (const auto& [name, line] : macros) lines += concat(line, '\n');
  toolchain.macros.clear();
  readMacros(lines, toolchain);
}

/// False if the text has no list of folders.
bool readFolders(std::string_view log, std::int64_t probeStart, Toolchain& toolchain) {
  const auto watch = [&](std::string_view path) {
    const std::string name(path);
    toolchain.watched.push_back({name, {stampOf(name), probeStart}});
  };
  constexpr std::string_view kAbsent = "ignoring nonexistent directory \"";
  constexpr std::string_view kCandidate = "Found candidate GCC installation: ";
  constexpr std::string_view kFramework = " (framework directory)";
  bool isInList = false;
  for (const std::string_view whole : split(log, '\n')) {
    std::string_view line = trim(whole);
    // Clang prints no heading for an empty list.
    if (line == "End of search list.") return true;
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
      // The real front end, such as cc1plus, behind any wrapper.
      line.remove_prefix(line.find('/'));
      watch(line.substr(0, line.find(whole[1] == '"' ? '"' : ' ')));
    }
  }
  return false;
}

}  // namespace

std::string probeCompiler(Toolchain& toolchain) {
  const Arguments featureTests = commonFeatureTests();
  std::string input =
      concat(inputFor(featureTests), "#if true\n", kDefine, kHasBooleans, "\n#endif\n");
  for (const char* name : kBuiltinMacros) {
    input += concat("#ifdef ", name, '\n', kDefine, kHasBuiltinMacro, name, "\n#endif\n");
  }
  const std::int64_t start = fileClockNow();
  toolchain.watched.push_back({toolchain.path, {stampOf(toolchain.path), start}});
  const ProcessResult result = preprocess(toolchain, std::move(input));
  if (!result.failure.empty()) {
    for (const std::string_view line : split(result.errors, '\n')) {
      if (line.find("error:") != line.npos || line.find(" fatal ") != line.npos) {
        return concat(result.failure, " (", trim(line), ')');
      }
    }
    return result.failure;
  }
  readMacros(result.output, toolchain);
  toolchain.answers = readAnswers(result.output, featureTests);
  if (!readFolders(result.errors, start, toolchain) || toolchain.macros.empty()) {
    return "did not list its macros and include folders";
  }
  if (result.errors.find(" -include ") != std::string::npos) separateForcedIncludes(toolchain);
  return {};
}

std::vector<Answer> askCompiler(const Toolchain& toolchain, const Arguments& featureTests) {
  const ProcessResult result = preprocess(toolchain, inputFor(featureTests));
  return result.failure.empty() ? readAnswers(result.output, featureTests) : std::vector<Answer>();
}

}  // namespace layerlint
