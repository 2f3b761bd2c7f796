#pragma once

#include <vector>

#include "pipeline/fix/proposal.h"
#include "scan/scanner.h"
#include "support/monitor.h"

namespace layerlint {

/// Proves the fixes that move an include, which no comparison of tokens in order can. Each command
/// that reads such a file is preprocessed and parsed, without and with the fixes. The arguments are
/// those of refuseUnlessSameTokens. Throws Error.
void refuseUnlessSameProgram(std::vector<Proposal>& proposals, const scan::Scanner& scanner,
                             const Graph& graph, const Overlays& overlays, const Overlays& texts,
                             Monitor& monitor);

}  // namespace layerlint
