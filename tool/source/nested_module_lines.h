#pragma once

#include <string_view>

#include "source/directives.h"

namespace layerlint {

/// Removes the imports and module declarations that stand in a class, a function or a namespace.
/// There `module m;` declares a variable, as it does with pybind11, and compilers accept that.
void dropNestedModuleLines(std::string_view source, Directives& directives);

}  // namespace layerlint
