#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "check/finding.h"
#include "graph/graph.h"

namespace layerlint::explore {

/// How findings involve an include, from least to most severe.
enum class Fault : std::uint8_t {
  None,
  Known,    ///< It is on the chain of a finding that an exception or the baseline hides.
  OnChain,  ///< It is a later hop of a finding's chain.
  Found,    ///< A finding sits on it.
};

/// Whether it is the finding of a rule, or of a built-in check that objects to a dependency itself.
bool isAboutDependencies(const Finding& finding);

/// The includes at a finding's place, or at that of one of its notes. A line may lead to several
/// files, and only those that the finding touches are meant.
std::vector<IncludeId> includesMeantBy(const Graph& graph, const Finding& finding,
                                       const Location& location);

/// The includes of a finding's chain, after the one that it sits on.
std::vector<IncludeId> laterHopsOf(const Graph& graph, const Finding& finding);

/// By IncludeId. Only the findings about dependencies count.
std::vector<Fault> faultsOf(const Graph& graph, std::span<const Finding> findings);

/// The part of a graph that an output shows.
struct Scene {
  std::vector<bool> files;          ///< By FileId.
  std::vector<bool> focus;          ///< By FileId.
  std::vector<IncludeId> includes;  ///< Sorted. Their ends are among `files`.
};

struct SceneQuery {
  /// By FileId, or empty: the outside headers to show where a project file includes them. Project
  /// files, and outside headers that lead back to them, are shown in any case.
  std::vector<bool> outsideHeaders;
  /// If there are any: only these files, and the includes that start or end in them.
  std::vector<FileId> focus;
  /// By IncludeId, or empty. A faulty include is shown wherever it leads.
  std::span<const Fault> faults;
};

Scene sceneOf(const Graph& graph, const SceneQuery& query);

}  // namespace layerlint::explore
