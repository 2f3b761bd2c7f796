#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "graph/chains/translation_unit_view.h"
#include "graph/graph.h"

namespace layerlint {

/// Include lines, each in the file that the one before it leads to.
struct Chain {
  std::vector<IncludeId> hops;
  /// Every wanted file that is first entered by way of the first hop, sorted. The last hop leads to
  /// one of the nearest.
  std::vector<FileId> ends;
  /// A hop that keeps every command from taking the whole chain; kNone if the chain is active.
  IncludeId inactiveHop = kNone;
  /// Where a command takes it. 0 if it is inactive, or if no command reads its first file.
  ConfigurationSet configurations = 0;

  bool isActive() const { return inactiveHop == kNone; }
};

/// The chain that is just this include.
Chain chainOf(TranslationUnitView& readers, IncludeId id);

struct ChainQuery {
  /// A chain stops at the first such file.
  std::function<bool(FileId)> isEnd;
  /// Whether a hop may be used, the first too. It is asked only about hops that chains come to.
  std::function<bool(IncludeId)> follows;
};

/// For each of `firsts` that has one, the shortest real chain that starts with it: an active one if
/// there is any. Where commands read its first file, a single one of them takes every hop of an
/// active chain, and none of an inactive chain's lines means another file to it.
std::vector<Chain> findChains(TranslationUnitView& readers, std::span<const IncludeId> firsts,
                              const ChainQuery& query);

/// The shortest real chain from any of `from` to any of `to`: an active one if there is any.
std::optional<Chain> findShortestChain(const Graph& graph, std::span<const FileId> from,
                                       std::span<const FileId> to);

}  // namespace layerlint
