#pragma once

#include <string_view>
#include <vector>

#include "pipeline/fix/proposal.h"
#include "pipeline/pipeline.h"

namespace layerlint {

constexpr std::string_view kChangedSinceScan = "it has changed since it was scanned; run again";

struct ProvedFixes {
  /// One for each finding, but for those whose fix overlaps an earlier one: they can be tried anew.
  std::vector<Proposal> proposals;
  Overlays before;  ///< The bytes of each file that has a fix which passed.
  Overlays after;   ///< The same with those fixes.
};

/// The gate that every fix passes before it reaches a file or an editor. Those that it does not
/// refuse change nothing but what their Intent says, when they are applied together.
/// `seen` is the pipeline's last observation, made with `overlays`. Throws Error, and whatever the
/// monitor's progress handler throws, which is the way to stop it.
ProvedFixes proveFixes(const std::vector<const Finding*>& findings, const Pipeline& pipeline,
                       const ProjectGraph& seen, const Overlays& overlays, Monitor& monitor);

}  // namespace layerlint
