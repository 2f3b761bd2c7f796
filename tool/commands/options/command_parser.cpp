#include "commands/options/command_parser.h"

#include <algorithm>
#include <cstdlib>

#include "commands/compilers/compiler_names.h"
#include "commands/options/option_effects.h"
#include "commands/options/vendor_options.h"
#include "commands/options/wrapped_options.h"
#include "commands/words.h"
#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Arguments = std::vector<std::string>;
using Group = IncludeFolder::Group;

std::optional<Language> languageNamed(std::string_view name) {
  for (const std::string_view ending : {"-header", "-user", "-system", "-module"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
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
  if (extension == ".hip") return Language::Hip;
  if (extension == ".S" || extension == ".sx") return Language::Assembler;
  const std::string name = concat("source", extension);
  return isSourcePath(name) || isHeaderPath(name) ? std::optional(Language::Cxx) : std::nullopt;
}

bool isWord(std::string_view value) {
  return value.find_first_of("/\\@ ") == std::string::npos;
}

class Parser {
 public:
  explicit Parser(const CompilerInvocation& invocation)
      : invocation_(invocation),
        folder_(invocation.folder),
        compiler_(parseCompilerName(invocation.arguments.at(0))) {
    const std::string& program = invocation.arguments[0];
    flags_.compiler.program =
        program.find('/') == std::string::npos ? program : joinPath(folder_, program);
    flags_.compiler.isMsvc =
        compiler_.isMsvc() || std::ranges::count(invocation.arguments, "--driver-mode=cl") != 0;
  }

  std::optional<CompileFlags> parse() {
    TranslatedOptions translated = translateOptions(invocation_.arguments, compiler_.family);
    flags_.unfollowed = std::move(translated.unfollowed);
    OptionGrammar grammar = flags_.compiler.isMsvc ? OptionGrammar::Cl : OptionGrammar::Gcc;
    if (isCc1Invocation(invocation_)) grammar = OptionGrammar::Cc1;
    const std::vector<DriverOption> options = unwrapOptions(translated.arguments, grammar);
    for (const DriverOption& option : options) takeBaseFolder(option);
    for (const DriverOption& option : options) take(option);

    const auto language =
        language_.empty() || language_ == "none"
            ? languageOfExtension(extensionOf(invocation_.source), compiler_.isCxx)
            : languageNamed(language_);
    if (!language) return std::nullopt;
    flags_.compiler.language = *language;
    takeEnvironment();
    std::ranges::stable_sort(flags_.folders, {}, &IncludeFolder::group);
    if (!flags_.forcedIncludes.empty()) flags_.workingFolder = folder_;
    std::ranges::sort(flags_.unfollowed);
    flags_.unfollowed.erase(std::ranges::unique(flags_.unfollowed).begin(),
                            flags_.unfollowed.end());
    return std::move(flags_);
  }

 private:
  /// Takes the options that other paths are relative to. They apply wherever they appear.
  void takeBaseFolder(const DriverOption& option) {
    if (option.name == "-working-directory")
      folder_ = joinPath(invocation_.folder, option.values[0]);
    if (option.name == "-isysroot") headerSysroot_ = option.values[0];
    if (option.name == "--sysroot=") sysroot_ = option.values[0];
  }

  void take(const DriverOption& option) {
    const std::string value = option.values.empty() ? std::string() : option.values[0];
    if (takeMacroOrFile(option.name, value) || takeLanguage(option, value) ||
        takeFolder(option.name, value) || takeSetting(option, value) || isIrrelevant(option)) {
      return;
    }
    const bool takesValue = !option.values.empty() && option.written[0].starts_with(option.name) &&
                            option.group == DriverOption::Group::Other;
    const std::string& name = value.starts_with('$') ? value
                              : takesValue           ? option.name
                                                     : option.written[0];
    flags_.unfollowed.push_back(name.substr(0, name.find('=')));
  }

  bool takeMacroOrFile(const std::string& name, const std::string& value) {
    if (name == "-D") {
      std::string& macro = flags_.macros.emplace_back(value);
      const std::size_t equals = macro.find_first_of(flags_.compiler.isMsvc ? "=#" : "=");
      macro.replace(std::min(equals, macro.size()), 1, equals == std::string::npos ? "=1" : "=");
    } else if (name == "-U") {
      flags_.macros.push_back(value.substr(0, value.find('=')));
    } else if (name == "-include") {
      flags_.forcedIncludes.push_back(value);
    } else if (name == "-imacros") {
      flags_.forcedIncludes.insert(flags_.forcedIncludes.begin() + macroFiles_++, value);
    } else if (name == "-include-pch") {
      flags_.precompiledHeader = joinPath(folder_, value);
    } else {
      return name == "-working-directory";
    }
    return true;
  }

  bool takeLanguage(const DriverOption& option, const std::string& value) {
    if (option.group == DriverOption::Group::Input && value == kSourceArgument) {
      // GCC's -x applies only to the files that follow it.
      isLanguageFixed_ = !flags_.compiler.isMsvc && compiler_.family != CompilerFamily::Nvcc &&
                         compiler_.family < CompilerFamily::Ti;
    } else if (option.name == "-x" && isProcessor(value)) {
      return isWord(value) && addSetting("-x" + value);
    } else if (option.name == "-x") {
      if (!isLanguageFixed_) language_ = value;
    } else if (isOneOf(option.name, {"/TP", "/Tp", "/TC", "/Tc"})) {
      language_ = lowerCase(option.name) == "/tp" ? "c++" : "c";
    } else if (isOneOf(option.name, {"-ObjC", "-ObjC++"})) {
      language_ = option.name == "-ObjC" ? "objective-c" : "objective-c++";
    } else if (option.name == "--driver-mode=" && isOneOf(value, {"gcc", "g++", "cl"})) {
      compiler_.isCxx = value == "g++";
    } else {
      return false;
    }
    return true;
  }

  /// Intel's compilers take -xHost and -xCORE-AVX2.
  bool isProcessor(std::string_view value) const {
    if (value.empty() || languageNamed(value) || isOneOf(value, {"none", "assembler"}))
      return false;
    return compiler_.family == CompilerFamily::Intel || (value[0] >= 'A' && value[0] <= 'Z');
  }

  std::string fromWorkingFolder(std::string path) const {
    if (flags_.compiler.isMsvc || compiler_.family >= CompilerFamily::Ti) {
      std::ranges::replace(path, '\\', '/');
    }
    return joinPath(folder_, path);
  }

  bool addFolder(Group group, const std::string& name, const std::string& path) {
    const bool isFramework = name == "-F" || name == "-iframework";
    const std::string& sysroot = headerSysroot_.empty() ? sysroot_ : headerSysroot_;
    const std::size_t mark = path.starts_with("$SYSROOT") ? 8 : path.starts_with('=') ? 1 : 0;
    if (mark == 0 && path.starts_with('$')) return false;  // An unexpanded shell variable.
    // Only the compiler knows the sysroot that it was configured with.
    if (mark != 0 && sysroot.empty()) return addSetting(concat("-I=", path.substr(mark)));
    flags_.folders.push_back(
        {group, fromWorkingFolder(mark == 0 ? path : sysroot + path.substr(mark)), isFramework});
    return true;
  }

  bool takeFolder(const std::string& name, const std::string& value) {
    if (name == "-I-" || (name == "-I" && value == "-")) {
      throw Error("the option -I- is not supported; use -iquote");
    }
    if (name == "-I" || name == "-F") return addFolder(Group::Angled, name, value);
    if (name == "-iquote") return addFolder(Group::Quoted, name, value);
    if (isOneOf(name, {"-isystem", "/imsvc", "-iframework"})) {
      return addFolder(Group::System, name, value);
    }
    if (name == "-idirafter") return addFolder(Group::After, name, value);
    if (name == "--embed-dir=") {
      flags_.embedFolders.push_back(fromWorkingFolder(value));
      return true;
    }
    if (name == "-iprefix") {
      prefix_ = value.ends_with('/') ? fromWorkingFolder(value) + '/' : fromWorkingFolder(value);
      return true;
    }
    if (name == "-iwithprefixbefore" && !prefix_.empty()) {
      return addFolder(Group::Angled, name, prefix_ + value);
    }
    // Whether these options apply, and where in the search path, depends on the compiler and the
    // language. They are passed to the probe, which then lists their folders.
    if (name.starts_with("-iwithprefix")) {
      if (!prefix_.empty()) flags_.compiler.flags.push_back("-iprefix" + prefix_);
      flags_.compiler.flags.push_back(name + value);
      return true;
    }
    if (isOneOf(name, {"-iwithsysroot", "-iframeworkwithsysroot"})) return addSetting(name + value);
    return isOneOf(name,
                   {"-cxx-isystem", "-stdlib++-isystem", "-isystem-after", "-isysroot",
                    "--sysroot=", "--gcc-toolchain=", "--gcc-install-dir=", "--cuda-path=",
                    "--rocm-path=", "--hip-path=", "/winsysroot", "/vctoolsdir", "/winsdkdir"}) &&
           addSetting(name + fromWorkingFolder(value));
  }

  bool takeSetting(const DriverOption& option, const std::string& value) {
    Arguments& settings = flags_.compiler.flags;
    const std::string& name = option.name;
    if (isOneOf(name, {"--target=", "-std=", "/vctoolsversion", "/winsdkversion"}) &&
        option.wrapper.empty()) {
      return isWord(value) && addSetting(name + value);
    }
    if (name == "-arch") {
      if (isWord(value) && std::ranges::count(settings, name) == 0) {
        settings.insert(settings.end(), {name, value});
      }
      return isWord(value);
    }
    if (name.ends_with("-generate=") && name.find("profile") != name.npos) {
      return addSetting(name.substr(0, name.size() - 1));  // Its path sets no macro.
    }
    // Clang refuses control flow integrity without these.
    if (name == "-fsanitize=" && option.written[0].find("cfi") != name.npos &&
        !flags_.compiler.isMsvc) {
      addSetting("-flto");
      addSetting("-fvisibility=hidden");
    }
    // Clang would build modules, where GCC only sets a macro.
    const bool isGccModules =
        name == "-fmodules" &&
        realCompilerName(flags_.compiler.program).family == CompilerFamily::Gcc;
    if (!isGccModules && !isSetting(option)) return false;
    if (!option.wrapper.starts_with('-')) return addSetting(option.wrapper + option.written[0]);
    settings.insert(settings.end(), {option.wrapper, option.written[0]});
    return true;
  }

  bool addSetting(const std::string& flag) {
    // Dropping an earlier duplicate gives fewer distinct settings to probe. The last flag wins
    // anyway.
    Arguments& settings = flags_.compiler.flags;
    const auto same = std::ranges::find(settings, flag);
    if (same != settings.end() && (same == settings.begin() || !takesNextFlag(same[-1]))) {
      settings.erase(same);
    }
    settings.push_back(flag);
    return true;
  }

  void takeEnvironment() {
    for (const std::string& assignment : invocation_.environment) {
      const std::string name = assignment.substr(0, assignment.find('='));
      if (isOneOf(name,
                  {"SDKROOT", "GCC_EXEC_PREFIX", "COMPILER_PATH", "INCLUDE", "CL", "_CL_",
                   "CCC_OVERRIDE_OPTIONS", "MACOSX_DEPLOYMENT_TARGET", "NVCC_APPEND_FLAGS"}) ||
          startsWithOneOf(name, {"NIX_", "OMPI_", "MPICH_", "EMCC_", "HIPCC_"})) {
        flags_.unfollowed.push_back(name + '=');
      }
    }
    const Language language = flags_.compiler.language;
    if (compiler_.family >= CompilerFamily::Msvc) return;
    addVariable(kIncludePathVariables[0], Group::Angled);
    addVariable(
        kIncludePathVariables[language <= Language::ObjectiveCxx ? 1 + static_cast<int>(language)
                              : language == Language::Assembler  ? 1
                                                                 : 2],
        Group::System);
  }

  void addVariable(const char* name, Group group) {
    const char* inherited = std::getenv(name);
    std::string value = inherited != nullptr ? inherited : "";
    for (const std::string& assignment : invocation_.environment) {
      if (!assignment.starts_with(concat(name, '='))) continue;
      value = assignment.substr(assignment.find('=') + 1);
      if (value.find_first_of("$`") != std::string::npos) {
        throw Error(concat("its command takes ", name, " from the shell (", value,
                           "), which is not run; write the folders out"));
      }
    }
    if (value.empty()) return;
    // An empty element means the working folder.
    value += ':';
    for (const std::string_view folder : split(value, ':')) {
      flags_.folders.push_back({group, joinPath(folder_, folder.empty() ? "." : folder)});
    }
  }

  const CompilerInvocation& invocation_;
  std::string folder_;
  CompilerName compiler_;
  CompileFlags flags_;
  std::string language_;
  bool isLanguageFixed_ = false;
  std::string sysroot_;
  std::string headerSysroot_;
  std::string prefix_;
  std::ptrdiff_t macroFiles_ = 0;
};

}  // namespace

std::optional<CompileFlags> parseCommand(const CompilerInvocation& invocation) {
  return Parser(invocation).parse();
}

std::string includePathVariables() {
  std::string values;
  for (const char* name : kIncludePathVariables) {
    if (const char* value = std::getenv(name)) values += concat(name, '=', value, '\n');
  }
  return values;
}

}  // namespace layerlint
