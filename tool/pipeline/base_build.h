#pragma once

#include <span>

#include "diff/file_change.h"
#include "graph/graph.h"
#include "support/files.h"
#include "targets/targets.h"

namespace layerlint {

/// The base is scanned with the branch's build folder, which names the branch's files. This extends
/// `base` so that the build finds the base's: a renamed source, a moved include folder, and the
/// copies that the build has made of headers.
void fitBuildToBase(const Graph& branch, std::span<const diff::FileChange> changes, Overlays& base);

/// The branch's targets, with the names that their files and folders have in the base.
Targets targetsInBase(const Targets& branch, std::span<const diff::FileChange> changes,
                      const Overlays& base);

}  // namespace layerlint
