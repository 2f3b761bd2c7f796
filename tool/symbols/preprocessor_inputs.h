#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "scan/preprocessor/options.h"
#include "symbols/flag_chooser.h"
#include "symbols/token_digest.h"

namespace layerlint {

/// Gives what Clang needs to preprocess a part of a scanned project. It must outlive the units.
class PreprocessorInputs {
 public:
  explicit PreprocessorInputs(const scan::Scanned& scanned);

  PreprocessorInput of(CommandId id);
  /// One that includes these files and nothing else, with the flags that the first is parsed with.
  PreprocessorInput including(const std::vector<FileId>& files);

 private:
  scan::PreparedCompiler* compilerOf(std::uint32_t flags);

  const BuildModel& model_;
  const Graph& graph_;
  FlagChooser chooser_;
  NameTable names_;
  std::vector<Toolchain>
      toolchains_;  ///< Copies, because a scan::PreparedCompiler adds answers to its own.
  std::map<std::uint32_t, scan::PreparedCompiler> compilers_;
};

}  // namespace layerlint
