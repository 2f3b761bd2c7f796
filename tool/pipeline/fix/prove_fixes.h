#pragma once

#include <vector>

#include "pipeline/fix/editable_files.h"
#include "pipeline/fix/proposal.h"
#include "pipeline/pipeline.h"

namespace layerlint {

struct ProvedFixes {
  /// One for each finding, except those whose fix overlaps an earlier one. Retry those later.
  std::vector<Proposal> proposals;
  Overlays before;  ///< The bytes of each file that the fixes which passed edit.
  Overlays after;   ///< The same with those fixes.
};

/// Every fix passes through this function before it reaches a file or an editor. The fixes that are
/// not refused, applied together, change only what their Intent says. Either all findings have a
/// Fix::change, and may then edit other files too, or none has. `projectGraph` must come from
/// the pipeline's last loadGraph(), called with `overlays`. Throws Error, and whatever the
/// monitor's progress handler throws, which is how a caller cancels.
ProvedFixes proveFixes(const std::vector<const Finding*>& findings, const Pipeline& pipeline,
                       const ProjectGraph& projectGraph, const Overlays& overlays,
                       Monitor& monitor);

}  // namespace layerlint
