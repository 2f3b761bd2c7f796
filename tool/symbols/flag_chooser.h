#pragma once

#include <cstdint>
#include <vector>

#include "graph/chains/translation_unit_view.h"
#include "scan/incremental/command_interpolator.h"
#include "scan/scanned.h"

namespace layerlint {

/// Chooses the flags that a header is parsed with: those of the translation unit that reads it by
/// the fewest includes or, if none reads it, the flags that the scan borrowed.
class FlagChooser {
 public:
  struct Choice {
    std::uint32_t flags = 0;     ///< An index into BuildDescription::flagSets.
    FileId flagsSource = kNone;  ///< The source of that translation unit; kNone for borrowed flags.
    std::uint64_t key = 0;
  };

  explicit FlagChooser(const scan::Scanned& scanned);

  const CompileCommand& commandOf(CommandId command) const { return *commands_[command]; }

  Choice choose(FileId header);
  Choice choiceOf(CommandId command) const {
    const std::uint32_t flags = commandOf(command).flags;
    return {flags, graph_.commands[command].source, flagKeys_[flags]};
  }
  const Toolchain& toolchainOf(const Choice& choice) const {
    return model_.toolchains[model_.toolchainOfFlags[choice.flags]];
  }
  /// Borrowed flags are extended with the last-resort folders.
  CompileFlags flagsOf(const Choice& choice) const;

 private:
  const BuildModel& model_;
  const Graph& graph_;
  TranslationUnitView view_;
  scan::CommandInterpolator interpolator_;
  std::vector<std::uint64_t> flagKeys_;
  std::vector<const CompileCommand*> commands_;  ///< By CommandId.
  std::vector<IncludeFolder> lastResort_;
  std::uint64_t lastResortKey_ = 0;
};

}  // namespace layerlint
