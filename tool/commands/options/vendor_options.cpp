#include "commands/options/vendor_options.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "commands/words.h"
#include "support/text.h"

namespace layerlint {
namespace {

using Arguments = std::vector<std::string>;

/// The macro that one of nvcc's switches defines, or nothing.
std::string_view macroOfNvccSwitch(std::string_view flag) {
  flag.remove_prefix(flag.starts_with("--") ? 2 : 1);
  if (isOneOf(flag, {"rdc=true", "relocatable-device-code=true", "dc", "device-c"})) {
    return "__CUDACC_RDC__";
  }
  if (isOneOf(flag, {"extended-lambda", "expt-extended-lambda"}))
    return "__CUDACC_EXTENDED_LAMBDA__";
  if (flag == "expt-relaxed-constexpr") return "__CUDACC_RELAXED_CONSTEXPR__";
  return isOneOf(flag, {"G", "device-debug"}) ? "__CUDACC_DEBUG__" : "";
}

class Translator {
 public:
  Translator(const Arguments& arguments, CompilerFamily family)
      : arguments_(arguments), family_(family) {}

  TranslatedOptions translate() {
    for (; at_ < arguments_.size(); ++at_) {
      argument_ = arguments_[at_];
      name_ = argument_.substr(0, argument_.find('='));
      if (!argument_.starts_with('-') || !takeOption()) result_.arguments.emplace_back(argument_);
    }
    if (!architectures_.empty()) {
      std::vector<std::string> numbers;
      numbers.reserve(architectures_.size());
      for (const int architecture : architectures_) numbers.push_back(concat(architecture * 10));
      add("-D", "__CUDA_ARCH_LIST__=" + join(numbers, ","));
    }
    return std::move(result_);
  }

 private:
  bool takeOption() {
    if (family_ == CompilerFamily::Nvcc) return takeNvccOption();
    if (takeLongSpelling()) return true;
    if (family_ < CompilerFamily::Ti) return false;
    // Other options of these compilers must not reach GCC's grammar: IAR's -e is no entry point.
    if (!takeEmbeddedOption()) result_.unfollowed.emplace_back(name_);
    return true;
  }

  /// What follows the name in its argument, or else the next argument.
  std::string_view valueAfter(std::string_view name) {
    const std::string_view rest = argument_.substr(name.size());
    if (!rest.empty()) return rest.substr(rest.starts_with('=') ? 1 : 0);
    return ++at_ < arguments_.size() ? std::string_view(arguments_[at_]) : std::string_view();
  }

  /// Adds `option` once for each of `values`, which are split at `separator`.
  bool add(std::string_view option, std::string_view values, char separator = '\0') {
    for (const std::string_view value : split(values, separator)) {
      if (!option.empty()) result_.arguments.emplace_back(option);
      result_.arguments.emplace_back(value);
    }
    return true;
  }

  bool addNvccList(std::string_view option, std::string_view name) {
    const std::string_view values = valueAfter(name);
    return add(option, values, values.find_first_of("\\\"(") != values.npos ? '\0' : ',');
  }

  /// Takes the first number in "arch=compute_90,code=sm_90" or "sm_90". "native" is unfollowed.
  void addArchitecture(std::string_view value) {
    const std::string_view digits = value.substr(std::min(value.find('_'), value.size() - 1) + 1);
    std::uint16_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (number == 0) {
      result_.unfollowed.emplace_back(name_);
    } else {
      architectures_.insert(number);
    }
  }

  bool takeNvccOption() {
    if (isOneOf(name_, {"-Xcompiler", "--compiler-options"})) {
      for (const auto part : split(valueAfter(name_), ',')) add({}, trim(part), ' ');
      return true;
    }
    if (isOneOf(name_, {"-isystem", "--system-include"})) return addNvccList("-isystem", name_);
    if (name_ == "--include-path") return addNvccList("-I", name_);
    if (name_ == "--define-macro") return addNvccList("-D", name_);
    if (isOneOf(name_, {"-include", "--pre-include"})) return addNvccList("-include", name_);
    if (startsWithOneOf(name_, {"-D", "-U", "-I"})) {
      return addNvccList(name_.substr(0, 2), name_.substr(0, 2));
    }
    if (const auto macro = macroOfNvccSwitch(argument_); !macro.empty()) return add("-D", macro);
    const std::string_view word = name_.substr(name_.starts_with("--") ? 2 : 1);
    if (isOneOf(word, {"ccbin", "compiler-bindir"})) result_.unfollowed.emplace_back(name_);
    if (isOneOf(word, {"gencode", "generate-code", "arch", "gpu-architecture"})) {
      addArchitecture(valueAfter(name_));
      return true;
    }
    // These are about the device pass, the linker or diagnostics.
    if (isOneOf(word, {"ccbin",         "compiler-bindir", "code",
                       "gpu-code",      "Xptxas",          "ptxas-options",
                       "Xcudafe",       "Xfatbin",         "Xnvlink",
                       "maxrregcount",  "threads",         "t",
                       "diag-suppress", "diag-error",      "diag-warn",
                       "Werror",        "cudart",          "fmad",
                       "ftz",           "prec-div",        "prec-sqrt",
                       "rdc",           "compress-mode"})) {
      valueAfter(name_);
      return true;
    }
    return isOneOf(word, {"forward-unknown-to-host-compiler", "lineinfo", "generate-line-info",
                          "use_fast_math", "restrict", "keep", "allow-unsupported-compiler",
                          "Wno-deprecated-gpu-targets", "dlto", "dw"});
  }

  /// These long options mean the same to every compiler that has them, so the family is irrelevant.
  bool takeLongSpelling() {
    if (name_ == "--include_path") return add("-I", valueAfter(name_), ';');
    if (name_ == "--system_include_dir") return add("-isystem", valueAfter(name_));
    if (name_ == "--define") return add("-D", valueAfter(name_));
    if (name_ == "--undefine") return add("-U", valueAfter(name_));
    if (name_ == "--preinclude") return add("-include", valueAfter(name_));
    if (!isOneOf(name_, {"--c_file", "--cpp_file"})) return false;
    valueAfter(name_);
    return add("-x", name_ == "--c_file" ? "c" : "c++");
  }

  bool takeEmbeddedOption() {
    const std::string_view letter = argument_.substr(0, 2);
    const bool isTi = family_ == CompilerFamily::Ti;
    const bool isArm = family_ == CompilerFamily::Armcc;
    if (name_.starts_with("--diag_") ||
        isOneOf(name_, {"-o", "--output", "--output_file", "--obj_directory", "--asm_directory",
                        "--temp_directory", "--depend", "--depend_format", "--depend_target",
                        "--omf_browse", "--opt_level", "--opt_for_speed"})) {
      valueAfter(name_);
      return true;
    }
    if (letter == "-I" || (isTi && letter == "-i")) {
      return add("-I", valueAfter(letter), isArm ? ',' : ';');
    }
    if (letter == "-D" || (isTi && letter == "-d")) return add("-D", valueAfter(letter));
    if (letter == "-U" || (isTi && letter == "-u")) return add("-U", valueAfter(letter));
    if (isArm && letter == "-J") return add("-isystem", valueAfter(letter), ',');
    if (isOneOf(name_, {"--cpp", "--cpp11", "--cpp_default", "--c++", "--ec++", "--eec++"})) {
      return add("-x", "c++");
    }
    return letter == "-O" ||
           startsWithOneOf(name_, {"--dependencies", "--preproc_", "--symdebug", "--warnings_"}) ||
           isOneOf(name_, {"-c", "-g", "-r", "--compile_only", "--debug", "--silent", "--quiet",
                           "--display_error_number", "--verbose_diagnostics", "--remarks",
                           "--split_sections", "--gen_func_subsections", "--md"});
  }

  const Arguments& arguments_;
  CompilerFamily family_;
  std::size_t at_ = 1;
  std::string_view argument_;
  std::string_view name_;  ///< The argument up to any `=`.
  std::set<int> architectures_;
  TranslatedOptions result_;
};

}  // namespace

TranslatedOptions translateOptions(const Arguments& arguments, CompilerFamily family) {
  return Translator(arguments, family).translate();
}

std::pair<std::string, std::size_t> responseFileAt(const Arguments& arguments, std::size_t at,
                                                   CompilerFamily family) {
  const std::string& argument = arguments[at];
  if (argument.starts_with("-I") || argument.starts_with("-D")) return {};  // Most arguments.
  // "@loader_path" and "@rpath" are values of linker options.
  if (argument.starts_with('@') && arguments[at - 1] != "-Xlinker") return {argument.substr(1), 1};
  if (family == CompilerFamily::Ti && argument.starts_with("-@") && argument.size() > 2) {
    return {argument.substr(argument[2] == '=' ? 3 : 2), 1};
  }
  const std::string_view name = std::string_view(argument).substr(0, argument.find('='));
  if (!isOneOf(name, {"--options-file", "-optf", "--cmd_file", "--via", "-@"}) &&
      (family != CompilerFamily::Iar || !isOneOf(name, {"-f", "--f"}))) {
    return {};
  }
  if (name.size() < argument.size()) return {argument.substr(name.size() + 1), 1};
  if (at + 1 == arguments.size()) return {};
  return {arguments[at + 1], 2};
}

}  // namespace layerlint
