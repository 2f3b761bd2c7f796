#pragma once

#include <string_view>
#include <vector>

#include "pipeline/fix/proposal.h"
#include "scan/scanner.h"
#include "support/monitor.h"

namespace layerlint {

constexpr std::string_view kNotRead = "no command reads it, so no fix can be proved";

/// Preprocesses each command that reads a file of the proposals, without and with all the fixes,
/// and looks for the fixes to refuse only where that differs. `graph` and `overlays` are those of
/// the last scan, and `texts` has the files of the proposals. Throws Error.
void refuseUnlessSameTokens(std::vector<Proposal>& proposals, const scan::Scanner& scanner,
                            const Graph& graph, const Overlays& overlays, const Overlays& texts,
                            Monitor& monitor);

}  // namespace layerlint
