#pragma once

#include <span>

#include "support/monitor.h"
#include "symbols/index_units.h"
#include "symbols/parse_store.h"

namespace layerlint {

/// The unit's record, if it holds and has all of the unit's scope.
const ParseRecord* currentRecordOf(const Graph& graph, const IndexUnit& unit, ParseStore& store);

/// Indexes the units in parallel, and puts their records into `store`, which must be open. Headers
/// that many of them read are parsed once. Throws Error.
void parseUnits(const scan::Scanned& scanned, const FlagChooser& chooser,
                std::span<const IndexUnit* const> units, const PathSet& fragments,
                ParseStore& store, Monitor& monitor);

}  // namespace layerlint
