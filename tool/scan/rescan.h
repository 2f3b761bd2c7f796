#pragma once

#include <cstdint>
#include <vector>

#include "scan/plan.h"
#include "scan/project_tree.h"
#include "scan/results.h"
#include "scan/settings.h"
#include "support/monitor.h"

namespace layerlint::scan {

/// Brings the results up to date with the plan, the tree and the edits. Returns false if it learnt
/// on the way that some of them are wrong: they must then be made again from nothing.
[[nodiscard]] bool rescan(const Settings& settings, Plan& plan, const ProjectTree& tree,
                          const std::vector<std::uint32_t>& editedFiles, Disk& disk,
                          Results& results, Monitor& monitor);

}  // namespace layerlint::scan
