#pragma once

#include <vector>

#include "check/check_context.h"
#include "check/finding.h"
#include "config/builtin_checks.h"

namespace layerlint {

/// A check only returns findings. runChecks sets the `rule` and `severity` of each, applies
/// `exclude`, `files` and allow comments, and adds the finding's own file to `touched`.
using CheckFunction = std::vector<Finding>(const CheckContext& context);

#define BUILTIN_CHECK(NAME, FUNCTION, ...) CheckFunction FUNCTION;
#include "config/builtin_checks.def"

/// `check` must be an element of builtinChecks().
CheckFunction& functionOf(const BuiltinCheck& check);

}  // namespace layerlint
