#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "check/rules/rule_run.h"

// What `symbols: true` adds to a rule. A use is matched to its definition by the name that the
// linker sees, so it makes no difference where the symbol was declared.

namespace layerlint {

/// What a rule forbids one group of files to use.
struct UseBan {
  enum class Side : std::uint8_t {
    Allowed,
    Forbidden,
    Facade,    ///< What a file reaches through it is allowed.
    Passable,  ///< Chains run through it, so its uses count for the files that reach it.
  };

  std::vector<FileId> files;
  std::function<Side(FileId)> sideOf;
  /// "'core' must not use 'ui'", given one of `files` and a forbidden file.
  std::function<std::string(FileId, FileId)> describe;
};

/// Reports each use of a function or variable that only forbidden files define, unless an include
/// of the same file shows it already.
void checkUses(const UseBan& ban, RuleRun& run);

/// Says what a rule left unchecked, given the files of RuleRun::lackSymbolsOf. Returns false if a
/// violation in compiled code may have been missed.
bool reportUnknownSymbols(std::vector<FileId> unindexed, RuleRun& run);

}  // namespace layerlint
