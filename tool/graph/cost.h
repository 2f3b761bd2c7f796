#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// What a header or an include costs the build.
struct Cost {
  std::uint32_t id = 0;  ///< A FileId or an IncludeId.
  /// For a header, the number of sources that read it. For an include, the number of sources that
  /// reach its header through that include alone.
  std::uint32_t sources = 0;
  /// The bytes that translation units would not read without the header or include, summed over
  /// all.
  std::uint64_t bytes = 0;
};

struct Costs {
  std::vector<Cost> headers;  ///< The most sources first.
  std::vector<Cost>
      includes;  ///< The most bytes first, without the includes whose removal would save nothing.
  std::uint32_t sources = 0;
  std::uint64_t bytes = 0;  ///< All that the commands read.
};

/// "812 B", "14.2 MB".
std::string amountOf(std::uint64_t bytes);

/// Whether there is no build to go by. Each source file of the project then counts as a translation
/// unit, which takes every include that any scan of a file takes. So does each header, if there is
/// no source.
bool costsAreEstimates(const Graph& graph);

/// The translation units that costs are summed over. For `estimates`, each command is kNone.
std::map<FileId, std::vector<CommandId>> commandsBySource(const Graph& graph, bool estimates);
/// Whether such a translation unit, which reads the includer, reads the header through the include.
bool leadsOn(const Include& include, CommandId command);

/// The costs of the headers that `ranked` marks by FileId, and of the includes in marked files. At
/// most `most` of each, unless `most` is 0.
Costs costsOf(const Graph& graph, const std::vector<bool>& ranked, std::size_t most, unsigned jobs);

}  // namespace layerlint
