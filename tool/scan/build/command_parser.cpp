#include "scan/build/command_parser.h"

#include <algorithm>

#include "scan/build/compiler_names.h"
#include "scan/build/words.h"
#include "scan/build/wrapped_options.h"
#include "scan/clang/driver_options.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

using Arguments = std::vector<std::string>;
using Group = IncludeFolder::Group;

/// The -f options that change a compiler's macros. A list of what is safe, not of what is not:
/// others load plug-ins or write files.
bool isMacroSwitch(std::string_view flag) {
  if (!flag.starts_with("-f")) return false;
  flag.remove_prefix(flag.starts_with("-fno-") ? 5 : 2);
  // clang-format off
  return isOneOf(flag.substr(0, flag.find('=')), {
      "PIC", "PIE", "abi-version", "aligned-allocation", "aligned-new", "associative-math",
      "blocks", "builtin", "cf-protection", "char8_t", "concepts", "concepts-ts", "contracts",
      "coroutines", "coroutines-ts", "cx-limited-range", "cxx-exceptions", "declspec", "exceptions",
      "excess-precision", "exec-charset", "experimental-library", "fast-math", "finite-math-only",
      "fp-contract", "fp-model", "freestanding", "gnu-tm", "gnu89-inline", "gnuc-version", "hosted",
      "implicit-constexpr", "inline", "math-errno", "modules-ts", "ms-compatibility",
      "ms-compatibility-version", "ms-extensions", "msc-version", "new-ttp-matching", "objc-arc",
      "openacc", "openmp", "openmp-simd", "openmp-version", "operator-names", "pic", "pie",
      "reciprocal-math", "rounding-math", "rtti", "sanitize", "short-enums", "short-wchar",
      "signaling-nans", "signed-char", "signed-zeros", "sized-deallocation", "stack-protector",
      "stack-protector-all", "stack-protector-explicit", "stack-protector-strong",
      "threadsafe-statics", "trapping-math", "unsafe-math-optimizations", "unsigned-char", "weak",
      "wide-exec-charset"});
  // clang-format on
}

/// Whether an argument, on its own, is one to ask the compiler with.
bool isSettingFlag(std::string_view flag, bool isMsvc) {
  if (flag.size() < 2 || flag.find_first_of("/\\@ ", 1) != std::string_view::npos) return false;
  if (isMsvc && startsWithOneOf(flag.substr(1), {"std:", "EH", "MD", "MT", "GR", "arch:", "Zc:"})) {
    return true;
  }
  return isMacroSwitch(flag) ||
         (flag.starts_with("-m") && !startsWithOneOf(flag, {"-mll", "-mod"})) ||
         startsWithOneOf(
             flag, {"-std=", "--std=", "-stdlib=", "-O", "--optimize", "-specs=", "--specs="}) ||
         isOneOf(flag, {"-ansi", "-pthread", "-undef", "-nostdinc", "-nostdinc++", "-nostdlibinc",
                        "-nobuiltininc", "-trigraphs", "-Wdeprecated", "-Wno-deprecated"});
}

/// Those that can change what is included, in a way that only a file or program of theirs tells.
Arguments unfollowedOptions(const Arguments& arguments) {
  Arguments names;
  for (std::size_t at = 1; at < arguments.size(); ++at) {
    const std::string_view argument = arguments[at];
    const std::string_view name = argument.substr(0, argument.find('='));
    const std::string_view value =
        name == argument && at + 1 < arguments.size() ? arguments[at + 1] : argument;
    if (isOneOf(name, {"--config", "-ivfsoverlay", "-vfsoverlay", "-target-feature"}) ||
        (isOneOf(name, {"-ccbin", "--compiler-bindir"}) && value.find("clang") != value.npos)) {
      names.emplace_back(name);
    }
  }
  return names;
}

std::optional<Language> languageNamed(std::string_view name) {
  if (name.ends_with("-header") || name.ends_with("-module")) name.remove_suffix(7);
  if (name == "cu") return Language::Cuda;
  for (int index = 0; index <= static_cast<int>(Language::Assembler); ++index) {
    if (name == nameOf(static_cast<Language>(index))) return static_cast<Language>(index);
  }
  return std::nullopt;
}

std::optional<Language> languageOfExtension(std::string_view extension, bool isCxxDriver) {
  if (extension == ".c" || extension == ".h") return isCxxDriver ? Language::Cxx : Language::C;
  if (extension == ".m") return Language::ObjectiveC;
  if (extension == ".mm" || extension == ".M") return Language::ObjectiveCxx;
  if (extension == ".cu") return Language::Cuda;
  if (extension == ".S" || extension == ".sx") return Language::Assembler;
  const std::string name = concat("source", extension);
  return isSourcePath(name) || isHeaderPath(name) ? std::optional(Language::Cxx) : std::nullopt;
}

class Parser {
 public:
  Parser(const std::string& folder, bool isMsvc) : folder_(folder) {
    flags_.compiler.isMsvc = isMsvc;
  }

  void take(const DriverOption& option) {
    const std::string& name = option.name;
    const std::string value = option.values.empty() ? std::string() : option.values[0];
    if (name == "-I-" || (name == "-I" && value == "-")) {
      throw Error("the option -I- is not supported; use -iquote");
    }
    if (name == "-D") {
      define(value);
    } else if (name == "-U") {
      flags_.macros.push_back(value.substr(0, value.find('=')));
    } else if (name == "-include") {
      flags_.forcedIncludes.push_back(value);
    } else if (name == "-imacros") {
      flags_.forcedIncludes.insert(flags_.forcedIncludes.begin() + macroFiles_++, value);
    } else if (name == "-include-pch") {
      precompiled_ = value;
    } else if (name == "-x") {
      language_ = value;
    } else if (isOneOf(name, {"/TP", "/Tp", "/TC", "/Tc"})) {
      language_ = lowerCase(name) == "/tp" ? "c++" : "c";
    } else if (!takeFolder(name, value)) {
      takeSetting(option, value);
    }
  }

  std::optional<CompileFlags> finish(const std::string& program, std::string_view extension) {
    const std::string driver = parseCompilerName(program).driver;
    const auto language = language_.empty() || language_ == "none"
                              ? languageOfExtension(extension, driver.ends_with("++"))
                              : languageNamed(language_);
    if (!language) return std::nullopt;
    flags_.compiler.language = *language;
    flags_.compiler.program =
        program.find('/') == std::string::npos ? program : joinPath(folder_, program);
    for (IncludeFolder& folder : flags_.folders) folder.path = located(folder.path);
    std::ranges::stable_sort(flags_.folders, {}, &IncludeFolder::group);
    // The header that a precompiled one was made from lies beside it, and is all that we can read.
    if (!precompiled_.empty() && flags_.forcedIncludes.empty()) {
      flags_.forcedIncludes.push_back(precompiled_.substr(0, precompiled_.rfind('.')));
    }
    if (!flags_.forcedIncludes.empty()) flags_.workingFolder = folder_;
    return std::move(flags_);
  }

 private:
  void define(std::string macro) {
    const std::size_t equals = macro.find_first_of(flags_.compiler.isMsvc ? "=#" : "=");
    if (equals != std::string::npos) macro[equals] = '=';
    flags_.macros.push_back(equals == std::string::npos ? macro + "=1" : macro);
  }

  std::string located(std::string path) const {
    if (flags_.compiler.isMsvc) std::ranges::replace(path, '\\', '/');
    for (const std::string_view mark : {"=", "$SYSROOT"}) {
      if (path.starts_with(mark)) path = sysroot_ + path.substr(mark.size());
    }
    return joinPath(folder_, path);
  }

  bool takeFolder(const std::string& name, const std::string& value) {
    std::vector<IncludeFolder>& folders = flags_.folders;
    if (name == "-I" || name == "-F") {
      folders.push_back({Group::Angled, value, name == "-F"});
    } else if (name == "-iquote") {
      folders.push_back({Group::Quoted, value});
    } else if (isOneOf(name, {"-isystem", "-cxx-isystem", "/imsvc", "-iframework"})) {
      folders.push_back({Group::System, value, name == "-iframework"});
    } else if (name == "-idirafter" || name == "-isystem-after") {
      folders.push_back({Group::After, value});
    } else if (name == "-iwithsysroot") {
      folders.push_back({Group::System, "=" + value});
    } else if (name == "-iprefix") {
      prefix_ = value;
    } else if (name.starts_with("-iwithprefix")) {
      folders.push_back({name.ends_with("before") ? Group::Angled : Group::After, prefix_ + value});
    } else {
      return false;
    }
    return true;
  }

  void takeSetting(const DriverOption& option, const std::string& value) {
    Arguments& settings = flags_.compiler.flags;
    const std::string& name = option.name;
    const bool isWord = value.find_first_of("/\\@ ") == std::string::npos;
    if (isOneOf(name, {"--sysroot=", "-isysroot", "--gcc-toolchain=", "--gcc-install-dir="})) {
      settings.push_back(name + joinPath(folder_, value));
      if (!name.starts_with("--gcc")) sysroot_ = joinPath(folder_, value);
    } else if (name == "--target=" || name == "-std=") {
      if (isWord) settings.push_back(name + value);
    } else if (name == "-arch") {
      // Several would make several jobs. The first stands for all.
      if (isWord && std::ranges::count(settings, name) == 0) {
        settings.insert(settings.end(), {name, value});
      }
    } else if (option.written.size() == 1 &&
               isSettingFlag(option.written[0], flags_.compiler.isMsvc)) {
      std::erase(settings, option.written[0]);  // Fewer distinct settings, and the last one wins.
      settings.push_back(option.written[0]);
    }
  }

  const std::string& folder_;
  CompileFlags flags_;
  std::string language_;
  std::string sysroot_;
  std::string prefix_;
  std::string precompiled_;
  std::ptrdiff_t macroFiles_ = 0;
};

}  // namespace

std::optional<CompileFlags> parseCommand(Arguments arguments, const std::string& folder,
                                         std::string_view extension) {
  const CompilerName compiler = parseCompilerName(arguments.at(0));
  const bool isMsvc = compiler.isMsvc() || std::erase(arguments, "--driver-mode=cl") != 0;
  Parser parser(folder, isMsvc);
  for (const DriverOption& option :
       parseDriverOptions(unwrapOptions(arguments, compiler.driver == "nvcc"), isMsvc)) {
    parser.take(option);
  }
  std::optional<CompileFlags> flags = parser.finish(arguments[0], extension);
  if (flags) flags->unfollowed = unfollowedOptions(arguments);
  return flags;
}

}  // namespace layerlint::scan
