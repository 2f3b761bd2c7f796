#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "graph/algorithms/scc.h"
#include "graph/chains/translation_unit_view.h"

namespace layerlint {

/// A strongly connected component (SCC) of files, or of groups of files: they include each other.
struct IncludeScc {
  std::vector<std::uint32_t> members;   ///< Sorted.
  std::vector<IncludeId> cycle;         ///< A shortest one, in order.
  std::vector<IncludeId> feedbackArcs;  ///< A feedback arc set: without these, no cycle is left.
  /// A hop of `cycle` that is not taken together with the rest; kNone if the SCC is active.
  IncludeId inactiveHop = kNone;
  ConfigurationSet configurations = 0;  ///< Where a translation unit has a cycle of files.
  /// Together the parts hold all arcs of the SCC. Every cycle within one part is real; a cycle that
  /// mixes the includes of several translation units need not be.
  std::vector<StronglyConnectedComponent> parts;
  std::vector<FileId> unreportable;  ///< The members that a finding may not sit in. Sorted.
  /// The inactive SCCs that share a member with this active one. Each is listed by one SCC only.
  std::vector<IncludeScc> outer;
};

/// The SCCs that `includes` form among files. If translation units read the files of a cycle, a
/// single one of them takes every hop. An inactive SCC that shares a file with an active one is in
/// `outer`. With `isReportable`, each cycle starts at an accepted file, and an SCC without one is
/// left out.
std::vector<IncludeScc> findFileSccs(TranslationUnitView& view, std::span<const IncludeId> includes,
                                     const std::function<bool(FileId)>& isReportable = {});

/// The SCCs among groups of files, such as folders. Each arc is one include from a group to
/// another; the includes of a cycle need not form a chain.
std::vector<IncludeScc> findGroupSccs(const Graph& graph, std::span<const Arc> arcs);

}  // namespace layerlint
