#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "doxygen/run/sources.h"

namespace layerlint::doxygen {

/// Which macros can change an include, and which files that concerns. It points into its inputs.
struct MacroUse {
  /// By SourceId: a macro that some file defines may decide one of its includes.
  std::vector<bool> dependent;
  /// By SourceId: it defines a macro that matters, or leads to a file that does.
  std::vector<bool> carrier;
  std::unordered_set<std::string_view> deciding;
  bool pastesNames = false;  ///< With `##` any macro can be meant.

  bool matters(std::string_view macro) const { return pastesNames || deciding.contains(macro); }
};

/// `predefined` are the entries of PREDEFINED.
MacroUse findMacroUse(const Sources& sources, const std::vector<std::string>& predefined);

}  // namespace layerlint::doxygen
