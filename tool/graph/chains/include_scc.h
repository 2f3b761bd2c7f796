#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "graph/algorithms/scc.h"
#include "graph/chains/translation_unit_view.h"

namespace layerlint {

/// Files, or groups of files, that include each other.
struct IncludeScc {
  std::vector<std::uint32_t> members;  ///< Sorted.
  std::vector<IncludeId> cycle;        ///< A shortest one, in order.
  std::vector<IncludeId> cut;          ///< Few includes whose removal undoes the knot.
  /// A hop of `cycle` that is not taken with the rest; kNone if the knot is active.
  IncludeId inactiveHop = kNone;
  ConfigurationSet configurations = 0;  ///< Where a command sees a cycle of files.
  /// Together they hold all its arcs. Every cycle within one of them is real, which one that mixes
  /// the includes of several commands need not be.
  std::vector<StronglyConnectedComponent> parts;
  std::vector<FileId> notOurs;  ///< The members that a finding may not sit in. Sorted.
  /// The inactive knots that share a member with this active one. Each is listed by one knot only.
  std::vector<IncludeScc> outer;
};

/// The knots that `includes` tie among files. Where commands read a cycle's files, a single one of
/// them takes every hop. An inactive knot that shares a file with an active one is in `outer`. With
/// `isOurs`, each cycle starts at a file that it accepts, and a knot without one is left out.
std::vector<IncludeScc> findFileSccs(TranslationUnitView& readers,
                                     std::span<const IncludeId> includes,
                                     const std::function<bool(FileId)>& isOurs = {});

/// The knots among groups of files, such as folders. Each arc is an include from one group to
/// another, and stands for itself: the lines of a cycle need not form a chain.
std::vector<IncludeScc> findGroupSccs(const Graph& graph, std::span<const Arc> arcs);

}  // namespace layerlint
