#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "commands/compile_flags.h"
#include "commands/compilers/clang_defaults.h"
#include "commands/compilers/toolchain.h"
#include "scan/fs/disk.h"
#include "scan/preprocessor/condition.h"

namespace layerlint::scan {

/// A toolchain's macros and feature tests, in the form that the Evaluator uses. Thread-safe.
class PreparedCompiler {
 public:
  PreparedCompiler(Toolchain& toolchain, NameTable& names);

  const Toolchain& toolchain() const { return toolchain_; }
  const std::vector<Step>& builtinMacros() const { return builtinMacros_; }
  const Program& predefinedMacros() const { return *predefinedMacros_; }
  Dialect dialect() const { return dialect_; }
  bool isGcc() const { return isGcc_; }
  bool isCxx() const { return isCxx_; }
  /// The language is C++20 or later, or a flag has turned modules on.
  bool hasModules() const { return hasModules_; }

  /// The value of a feature test. Clang's stands in for the compiler's until confirm() is called.
  /// Throws NeedsClang.
  std::string_view answer(const std::string& question);

  /// Changes whenever the compiler contradicts an answer that was given.
  std::uint32_t generation() const { return generation_; }

  /// Asks the real compiler all unconfirmed feature tests in one run. Returns whether every answer
  /// given since `generation` was right.
  bool confirm(std::uint32_t generation);

 private:
  Toolchain& toolchain_;
  std::vector<Step> builtinMacros_;
  std::unique_ptr<const Program> predefinedMacros_;
  Dialect dialect_;
  bool isGcc_;
  bool isCxx_;
  bool hasModules_;
  std::mutex mutex_;
  std::unique_ptr<ClangFeatures> clang_;
  std::map<std::string, std::string> clangsAnswers_;
  std::map<std::string, std::string> answers_;
  std::set<std::string> unconfirmed_;
  std::atomic<std::uint32_t> generation_ = 0;
};

/// The folders that a command searches, in order, each once.
struct HeaderSearch {
  std::vector<FolderRecord*> folders;
  std::uint32_t firstAngled = 0;
  /// `firstKey + index` numbers "search from that folder on" among those of all searches.
  std::uint32_t firstKey = 0;
  std::vector<std::uint32_t> frameworks;  ///< The indexes of the folders that hold frameworks.
  std::string headerMap;  ///< A header map on the search path, if any. Only Clang reads those.
};

/// A set of flags, in the form that the Evaluator uses. Shared by all threads.
struct PreprocessorOptions {
  const CompileFlags& flags;
  PreparedCompiler& compiler;
  const HeaderSearch& search;
  const Program& macros;
  std::vector<std::string> forcedIncludes;
};

/// Makes each PreprocessorOptions when it is first wanted, sharing the parts that are equal.
class OptionsCache {
 public:
  /// `toolchainOf` has an index into `toolchains` for each set of flags.
  OptionsCache(const std::vector<CompileFlags>& flagSets,
               const std::vector<std::uint32_t>& toolchainOf, std::vector<Toolchain>& toolchains,
               Disk& disk);

  const PreprocessorOptions& of(std::uint32_t flags);
  const HeaderSearch& searchThrough(const std::vector<IncludeFolder>& folders, bool isGcc = false);

 private:
  const std::vector<CompileFlags>& flagSets_;
  const std::vector<std::uint32_t>& toolchainOf_;
  std::vector<Toolchain>& toolchains_;
  Disk& disk_;
  std::recursive_mutex mutex_;
  std::vector<std::unique_ptr<PreprocessorOptions>> optionsCache_;
  std::vector<std::unique_ptr<PreparedCompiler>> compilers_;
  std::map<std::uint64_t, HeaderSearch> searches_;
  std::map<std::string, std::unique_ptr<const Program>> macros_;
  std::uint32_t nextKey_ = 0;
};

}  // namespace layerlint::scan
