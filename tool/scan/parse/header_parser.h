#pragma once

#include "graph/parse_evidence.h"
#include "scan/parse/flag_chooser.h"
#include "scan/parse/parse_request.h"
#include "scan/parse/parse_store.h"
#include "support/monitor.h"

namespace layerlint::scan {

/// Parses, side by side, those of the headers that `store` cannot answer for. Throws Error.
ParseEvidence parseHeaders(const Scanned& scanned, const ParseRequest& request, ParseStore& store,
                           Monitor& monitor);

}  // namespace layerlint::scan
