#pragma once

#include <string_view>

#include "scan/preprocessor/expander.h"

namespace layerlint::scan {

/// What a language adds to the grammar of #if.
struct Dialect {
  bool hasBooleans = false;       ///< `true`
  bool hasOperatorNames = false;  ///< `and`, `not`
  bool hasUnsignedChar = false;
  bool hasUnsignedWideChar = false;
};

/// The value of an #if. Throws NeedsClang and PastLimit.
bool evaluateCondition(std::string_view text, Dialect dialect, Environment& environment,
                       std::size_t mostTokens = kMostExpandedTokens);

}  // namespace layerlint::scan
