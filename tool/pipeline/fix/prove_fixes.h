#pragma once

#include <string_view>
#include <vector>

#include "pipeline/fix/proposal.h"
#include "pipeline/pipeline.h"

namespace layerlint {

constexpr std::string_view kChangedSinceScan = "it has changed since it was scanned; run again";

struct ProvedFixes {
  /// One for each finding, except those whose fix overlaps an earlier one. Retry those later.
  std::vector<Proposal> proposals;
  Overlays before;  ///< The bytes of each file that has a fix which passed.
  Overlays after;   ///< The same with those fixes.
};

/// Every fix passes through this function before it reaches a file or an editor. The fixes that are
/// not refused, applied together, change only what their Intent says. `projectGraph` must come from
/// the pipeline's last loadGraph(), called with `overlays`. Throws Error, and whatever the
/// monitor's progress handler throws, which is how a caller cancels.
ProvedFixes proveFixes(const std::vector<const Finding*>& findings, const Pipeline& pipeline,
                       const ProjectGraph& projectGraph, const Overlays& overlays,
                       Monitor& monitor);

}  // namespace layerlint
