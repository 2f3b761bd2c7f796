#pragma once

#include "pipeline/fix/prove_fixes.h"

namespace layerlint {

/// proveFixes for proposals that have a Fix::change, once each has passed the checks of its own
/// file.
void applyIncludeChanges(ProvedFixes& proved, const Pipeline& pipeline,
                         const ProjectGraph& projectGraph, const Overlays& overlays,
                         Monitor& monitor);

}  // namespace layerlint
