#pragma once

#include "graph/parse_evidence.h"
#include "support/monitor.h"
#include "symbols/flag_chooser.h"
#include "symbols/parse_request.h"
#include "symbols/parse_store.h"

namespace layerlint {

/// Parses in parallel the requested headers that have no valid record in `store`, which must be
/// open. Throws Error.
ParseEvidence parseHeaders(const scan::Scanned& scanned, const ParseRequest& request,
                           ParseStore& store, Monitor& monitor);

}  // namespace layerlint
