#pragma once

#include <vector>

#include "pipeline/fix/proposal.h"
#include "pipeline/pipeline.h"

namespace layerlint {

/// Refuses the fixes that could break a build with flags that no command has: a guard's macro is
/// named elsewhere, or a header may be meant to be read twice. Searches every file of the graph, in
/// all branches. `texts` has the files of the proposals.
void refuseHazardousGuards(std::vector<Proposal>& proposals, const ProjectGraph& projectGraph,
                           const Overlays& overlays, const Overlays& texts);

}  // namespace layerlint
