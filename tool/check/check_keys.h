#pragma once

#include "check/check_context.h"

namespace layerlint {

/// Adds a problem to the context's sets for each set or folder, in the keys of a check that is on,
/// that holds no file. A misspelt `base` would otherwise make --fix rename every guard.
void verifyCheckKeys(const CheckContext& context);

}  // namespace layerlint
