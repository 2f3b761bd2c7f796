#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "doxygen/run/sources.h"

namespace layerlint::doxygen {

/// Which macros can affect an include, and which files define or depend on them. It points into the
/// arguments of findMacroUse().
struct MacroUse {
  /// By SourceId: a macro that some file defines may decide one of its includes.
  std::vector<bool> dependent;
  /// By SourceId: the file defines a macro that affects an include, or reaches a file that does.
  std::vector<bool> suppliesMacros;
  std::unordered_set<std::string_view> relevantMacros;
  bool pastesNames = false;  ///< With `##` any macro can be meant.

  bool isRelevant(std::string_view macro) const {
    return pastesNames || relevantMacros.contains(macro);
  }
};

/// `predefined` are the entries of PREDEFINED.
MacroUse findMacroUse(const Sources& sources, const std::vector<std::string>& predefined);

}  // namespace layerlint::doxygen
