#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "scan/preprocessor/options.h"
#include "symbols/flag_chooser.h"
#include "symbols/token_digest.h"

namespace layerlint {

/// Makes the inputs with which Clang preprocesses parts of a scanned project. It must outlive them.
class PreprocessorInputs {
 public:
  explicit PreprocessorInputs(const scan::Scanned& scanned);

  PreprocessorInput of(CommandId id);
  /// A translation unit that includes only `files`, with the flags that the first of them is parsed
  /// with.
  PreprocessorInput including(const std::vector<FileId>& files);

 private:
  scan::PreparedCompiler* compilerOf(std::uint32_t flags);

  const BuildModel& model_;
  const Graph& graph_;
  FlagChooser chooser_;
  NameTable names_;
  std::vector<Toolchain>
      toolchains_;  ///< Copies, because a PreparedCompiler adds answers to its toolchain.
  std::map<std::uint32_t, scan::PreparedCompiler> compilers_;
};

}  // namespace layerlint
