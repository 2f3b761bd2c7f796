#pragma once

#include <span>

#include "graph/symbol_index.h"
#include "symbols/index_units.h"
#include "symbols/parse_store.h"

namespace layerlint {

/// Joins the units' records, which must be current, and what the text of each file says.
SymbolIndex assembleIndex(const scan::Scanned& scanned, const IndexRequest& request,
                          std::span<const IndexUnit> units, ParseStore& store);

}  // namespace layerlint
