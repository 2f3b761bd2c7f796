#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/symbol_index.h"

// Clang's tables of the C and C++ standard libraries.

namespace layerlint {

/// The C++ name of a standard header: "cstdio" for "stdio.h". Empty for any other spelling.
std::string standardNameOf(std::string_view spelling);

/// For each standard header, by its C++ name, the names that it declares. Sorted.
const std::unordered_map<std::string, std::vector<NameHash>>& standardDeclarations();

}  // namespace layerlint
