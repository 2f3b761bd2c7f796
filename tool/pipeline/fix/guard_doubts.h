#pragma once

#include <vector>

#include "pipeline/fix/proposal.h"
#include "pipeline/pipeline.h"

namespace layerlint {

/// Refuses the fixes that could do harm under flags which no command has: a guard's macro is named
/// elsewhere, or a header may be meant to be read twice. It reads every file of the graph, in all
/// branches. `texts` has the files of the proposals.
void refuseDoubtfulGuards(std::vector<Proposal>& proposals, const ProjectGraph& seen,
                          const Overlays& overlays, const Overlays& texts);

}  // namespace layerlint
