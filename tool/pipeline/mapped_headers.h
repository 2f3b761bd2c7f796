#pragma once

#include "config/rules.h"
#include "graph/symbol_index.h"

namespace layerlint {

/// Adds what the mapping files of the rules say to the index. Throws Error.
void applyMappings(const Rules& rules, const Graph& graph, SymbolIndex& index);

}  // namespace layerlint
