#pragma once

#include <string_view>

#include "graph/symbol_index.h"

namespace layerlint {

/// Reads the `IWYU pragma:` comments, in every branch.
IwyuPragmas readIwyuPragmas(std::string_view source);

}  // namespace layerlint
