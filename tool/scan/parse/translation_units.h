#pragma once

#include <cstdint>
#include <vector>

#include "scan/clang/token_digest.h"
#include "scan/parse/flag_chooser.h"

namespace layerlint::scan {

/// Gives what Clang needs to preprocess a part of a scanned project.
class TranslationUnits {
 public:
  explicit TranslationUnits(const Scanned& scanned);

  TranslationUnit of(CommandId command) const;
  /// One that includes these files and nothing else, with the flags that the first is parsed with.
  TranslationUnit including(const std::vector<FileId>& files);

 private:
  const Toolchain* toolchainOf(std::uint32_t flags) const;

  const Plan& plan_;
  const Graph& graph_;
  FlagChooser chooser_;
  std::vector<const CompileCommand*> commands_;  ///< By CommandId.
};

}  // namespace layerlint::scan
