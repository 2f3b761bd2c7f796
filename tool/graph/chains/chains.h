#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "graph/chains/translation_unit_view.h"
#include "graph/graph.h"

namespace layerlint {

/// A path of includes: each hop lies in the file that the previous hop leads to.
struct Chain {
  std::vector<IncludeId> hops;
  /// Every wanted file that the first hop leads to without passing another, sorted. The last hop
  /// leads to one of the nearest.
  std::vector<FileId> ends;
  /// A hop because of which no translation unit takes the whole chain; kNone if the chain is
  /// active.
  IncludeId inactiveHop = kNone;
  /// The configurations in which a translation unit takes the chain. 0 if the chain is inactive, or
  /// if no translation unit reads its first file.
  ConfigurationSet configurations = 0;

  bool isActive() const { return inactiveHop == kNone; }
};

/// The chain that is just this include.
Chain chainOf(TranslationUnitView& view, IncludeId id);

struct ChainQuery {
  /// A chain stops at the first such file.
  std::function<bool(FileId)> isEnd;
  /// Whether a chain may use an include, as its first hop too. Called only for includes that the
  /// search reaches.
  std::function<bool(IncludeId)> follows;
};

/// For each of `firstHops` that starts one, the shortest chain, and an active one if there is any.
/// If translation units read the first file, a single one of them takes every hop of an active
/// chain, or resolves no line of an inactive chain to a different file.
std::vector<Chain> findChains(TranslationUnitView& view, std::span<const IncludeId> firstHops,
                              const ChainQuery& query);

/// The shortest chain from any of `from` to any of `to`, under the rules of findChains.
std::optional<Chain> findShortestChain(const Graph& graph, std::span<const FileId> from,
                                       std::span<const FileId> to);

}  // namespace layerlint
