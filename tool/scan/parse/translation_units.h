#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "scan/clang/token_digest.h"
#include "scan/context.h"
#include "scan/parse/flag_chooser.h"

namespace layerlint::scan {

/// Gives what Clang needs to preprocess a part of a scanned project. It must outlive the units.
class TranslationUnits {
 public:
  explicit TranslationUnits(const Scanned& scanned);

  TranslationUnit of(CommandId command);
  /// One that includes these files and nothing else, with the flags that the first is parsed with.
  TranslationUnit including(const std::vector<FileId>& files);

 private:
  Compiler* compilerOf(std::uint32_t flags);

  const Plan& plan_;
  const Graph& graph_;
  FlagChooser chooser_;
  std::vector<const CompileCommand*> commands_;  ///< By CommandId.
  Names names_;
  std::vector<Toolchain> toolchains_;  ///< Copies, because a Compiler adds answers to its own.
  std::map<std::uint32_t, Compiler> compilers_;
};

}  // namespace layerlint::scan
