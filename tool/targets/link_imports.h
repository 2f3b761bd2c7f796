#pragma once

#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint {

/// Points each import of a module, which the scan leaves at the missing file `module:NAME`, at the
/// file that provides the module. Where several files do, the importer's configuration, then its
/// target and then that target's links decide; if they do not, the import stays where it is.
/// Changes the ids of includes and of missing files.
void linkImports(const Targets& targets, Graph& graph);

}  // namespace layerlint
