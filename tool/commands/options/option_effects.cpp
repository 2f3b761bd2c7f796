#include "commands/options/option_effects.h"

#include <string_view>

#include "commands/words.h"

namespace layerlint {
namespace {

using OptionGroup = DriverOption::Group;

/// "rtti" for "-fno-rtti", and "sanitize" for "-fsanitize=address". Empty for no -f option.
std::string_view switchName(std::string_view flag) {
  if (!flag.starts_with("-f")) return {};
  flag.remove_prefix(flag.starts_with("-fno-") ? 5 : 2);
  return flag.substr(0, flag.find('='));
}

// clang-format off

/// An allowlist, because other switches can load plug-ins or write files.
bool isMacroSwitch(std::string_view name) {
  return startsWithOneOf(name, {"builtin-", "ptrauth-", "sycl-", "openmp-assume-"}) || isOneOf(name, {
      "PIC", "PIE", "abi-version", "aligned-allocation", "aligned-new", "altivec", "apple-kext",
      "application-extension", "approx-func", "associative-math", "asynchronous-unwind-tables",
      "blocks", "borland-extensions", "bounds-safety", "building-libgcc", "builtin",
      "c++-abi", "cf-protection", "cf-runtime-abi", "char8_t", "clang-abi-compat", "concepts",
      "concepts-ts", "constant-cfstrings", "contracts", "coroutines", "coroutines-ts",
      "cx-fortran-rules", "cx-limited-range", "cxx-exceptions", "cxx-modules", "declspec",
      "defer-ts", "define-target-os-macros", "dwarf-exceptions", "dwarf2-cfi-asm", "enable-matrix",
      "exceptions", "excess-precision", "exec-charset", "experimental-library",
      "experimental-relative-c++-abi-vtables", "fast-math", "finite-math-only", "fixed-point",
      "force-enable-int128", "fp-contract", "fp-eval-method", "fp-model", "freestanding",
      "gnu-keywords", "gnu-runtime", "gnu-tm", "gnu89-inline", "gnuc-version", "gpu-default-stream",
      "gpu-rdc", "handle-exceptions", "hardened", "honor-infinities", "honor-nans", "hosted",
      "implicit-constexpr", "inline", "inline-functions", "iopenmp", "leading-underscore", "math-errno",
      "modules-ts", "ms-compatibility", "ms-compatibility-version", "ms-define-stdc",
      "ms-extensions", "ms-runtime-lib", "msc-version", "new-alignment", "new-inheriting-ctors",
      "new-ttp-matching", "next-runtime", "non-call-exceptions", "objc-arc", "objc-exceptions",
      "objc-runtime", "objc-weak", "openacc", "openmp", "openmp-simd", "openmp-version",
      "operator-names", "pascal-strings", "pic", "pie", "profile-generate", "profile-instr-generate",
      "cs-profile-generate", "range-for-ext-temps", "reciprocal-math", "reflection",
      "relaxed-template-template-args", "ropi", "rounding-math", "rtti", "rtti-data", "rwpi",
      "sanitize", "sanitize-coverage", "seh-exceptions", "short-enums", "short-wchar",
      "signaling-nans", "signed-char", "signed-zeros", "single-precision-constant",
      "sized-deallocation", "sjlj-exceptions", "stack-protector", "stack-protector-all",
      "stack-protector-explicit", "stack-protector-strong", "sycl", "threadsafe-statics",
      "trapping-math", "tree-parallelize-loops", "trigraphs", "unsafe-math-optimizations",
      "unsigned-char", "unwind-tables", "wasm-exceptions", "weak", "wide-exec-charset", "zvector"});
}

/// Clang's other switches that can affect includes.
bool isUnfollowedSwitch(std::string_view name) {
  return isOneOf(name, {
      "builtin-module-map", "directives-only", "dollars-in-identifiers", "implicit-module-maps",
      "module-header", "module-map-file", "modules", "plugin", "profile-instr-use", "profile-use",
      "raw-string-literals"});
}

/// GCC's switches for optimisation, diagnostics and code generation that Clang does not have.
bool isIrrelevantGccSwitch(std::string_view name) {
  return startsWithOneOf(name, {
      "analyzer", "auto-", "branch-", "callgraph-", "compare-", "concepts-diagnostics", "constexpr-",
      "cse-", "debug-", "deps-", "devirtualize", "diagnostics-", "dump-", "emit-", "gcse", "graphite",
      "hardcfr-", "harden-", "if-conversion", "inline-", "ipa-", "ira-", "isolate-", "keep-",
      "live-", "loop-", "lto-", "merge-", "min-function-", "module-mapper", "move-loop-", "opt-info",
      "optimize-", "pch-", "peephole", "profile-", "reorder-", "sched", "sel", "shrink-wrap",
      "split-", "ssa-", "stack-", "strub", "tree-", "var-tracking", "vect-", "zero-"}) ||
    isOneOf(name, {
      "aggressive-loop-optimizations", "allocation-dce", "allow-store-data-races", "bit-tests",
      "canon-prefix-map", "canonical-system-headers", "code-hoisting", "combine-stack-adjustments",
      "condition-coverage", "conserve-stack", "cprop-registers", "crossjumping", "dce",
      "declone-ctor-dtor", "delayed-branch", "delete-dead-exceptions", "dse", "early-inlining",
      "enforce-eh-specs", "ext-numeric-literals", "extern-tls-init", "fold-simple-inlines",
      "forward-propagate", "function-cse", "gnu-unique", "guess-branch-probability",
      "implicit-inline-templates", "indirect-inlining", "large-source-files", "lifetime-dse",
      "nothrow-opt", "optional-diags", "partial-inlining", "plan9-extensions",
      "predictive-commoning", "pretty-templates", "printf-return-value", "ree", "section-anchors",
      "store-merging", "strict-volatile-bitfields", "strong-eval-order", "thread-jumps",
      "toplevel-reorder", "track-macro-expansion", "trampolines", "unconstrained-commons",
      "unreachable-traps", "working-directory", "wrapv-pointer"});
}

/// Irrelevant options that cannot be told by their group in Clang's table.
bool isIrrelevantByName(std::string_view name) {
  return startsWithOneOf(name, {
      "-static-", "-shared-", "-save-", "-canonical-", "-no-canonical-", "-nopie", "-no-pie", "-dump",
      "-fmodule-file", "-fmodule-output", "-fmodules-", "-fno-modules-", "-fprebuilt-module-path",
      "-fbuild-session", "-fplugin-arg-", "-fcheck-new", "-fno-check-new", "-fmax-errors=",
      "-fpch-", "-fno-pch-", "-Wlarge-by-value-copy", "--system-header-prefix",
      "--no-system-header-prefix", "-pch-through-", "-fsanitize-", "-flang-info-", "/ifc", "-ifc"}) ||
    isOneOf(name, {
      "--", "-o", "-w", "-v", "-H", "-P", "-C", "-CC", "-p", "-pg", "-Q", "-Qn", "-Qy", "-Qunused-arguments",
      "-Wa,", "-Xassembler", "-Xanalyzer", "-mllvm", "-pipe", "-time", "--param", "-emit-pch",
      "-serialize-diagnostics", "-dependency-file", "-sys-header-deps", "-nodefaultlibs",
      "-nolibc", "-nostdlib++", "-rtlib=", "-unwindlib=", "-framework", "-dynamic", "-dynamiclib",
      "-bundle", "-dead_strip", "--no-undefined", "--start-no-unused-arguments",
      "--end-no-unused-arguments", "--analyze", "--no-default-config", "--rsp-quoting=",
      "-gcodeview", "-gcodeview-ghash", "-gno-codeview-command-line", "-nogpulib", "-index-store-path",
      "-fheinous-gnu-extensions", "-fbounds-check", "-fcolor-diagnostics", "-pass-exit-codes",
      "-Mmodules", "-Mno-modules", "-fmodule-only", "-fmodule-lazy", "-fno-module-lazy", "/interface",
      "/internalPartition", "/reference"});
}

// clang-format on

bool namesNoFile(std::string_view text) {
  return text.find_first_of("/\\@ ") == std::string_view::npos;
}

}  // namespace

bool isSetting(const DriverOption& option) {
  if (option.group == OptionGroup::Input || option.written.size() != 1) return false;
  const std::string_view written = option.written[0];
  // The scan evaluates character literals as ASCII, so it cannot follow EBCDIC.
  if (!namesNoFile(written.substr(1)) ||
      startsWithOneOf(written, {"-fexec-charset=IBM", "-fexec-charset=EBCDIC"}))
    return false;
  // An alias, such as cl's /J, counts as what it stands for.
  const std::string_view flag = option.name.empty() ? written : option.name;
  if (option.group == OptionGroup::Cl) {
    return startsWithOneOf(flag, {"/std:", "/EH", "/GX", "/MD", "/MT", "/LD", "/GR", "/arch:",
                                  "/Zc:", "/O", "/permissive", "/arm64EC", "/guard:", "/kernel"});
  }
  return isMacroSwitch(switchName(flag)) ||
         (flag.starts_with("-m") && !startsWithOneOf(flag, {"-mll", "-mml", "-mod"})) ||
         startsWithOneOf(flag, {"-std=", "-stdlib=", "-O", "-specs=", "-sycl-std=", "-nostdinc"}) ||
         isOneOf(flag,
                 {"-ansi", "-posix", "-pthread", "-no-pthread", "-undef", "-nostdlibinc",
                  "-nobuiltininc", "-ibuiltininc", "-nogpuinc", "--offload-inc", "--no-offload-inc",
                  "-trigraphs", "-Wdeprecated", "-Wno-deprecated", "-qopenmp"});
}

bool isIrrelevant(const DriverOption& option) {
  const std::string_view written = option.written[0];
  const std::string_view flag = option.name.empty() ? written : option.name;
  const std::string_view name = switchName(flag);
  // isSetting rejected this option because it names a file.
  if (isMacroSwitch(name) || flag.starts_with("-specs")) return false;
  if (isIrrelevantByName(flag)) return true;
  switch (option.group) {
    case OptionGroup::Input:
      if (written.starts_with('$')) return false;  // An unexpanded shell variable.
      // cl's grammar takes an option that it does not know for a path.
      return !written.starts_with('/') || written.find_first_of("/.", 1) != written.npos;
    case OptionGroup::Unknown:
      return isIrrelevantGccSwitch(name) || written.starts_with("-g");
    case OptionGroup::NoEffect:
      // These options match any argument with their prefix, such as another compiler's
      // -use-headers.
      return !isOneOf(flag, {"-b", "-d", "-e", "-u"}) || option.written.size() > 1;
    case OptionGroup::Switch:
      return !isUnfollowedSwitch(name) && !startsWithOneOf(flag, {"--hipstdpar", "-cl-"});
    case OptionGroup::Cl:
      return !startsWithOneOf(flag, {"/AI", "/await", "/clr", "/FU", "/ZW", "/Za", "/u",
                                     "/external:env", "/experimental:", "/headerUnit"});
    case OptionGroup::Other:
      return false;
  }
  return false;
}

}  // namespace layerlint
