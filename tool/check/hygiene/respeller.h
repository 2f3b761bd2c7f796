#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "check/hygiene/searches.h"
#include "graph/graph.h"

namespace layerlint {

/// "name" or <name>.
std::string delimited(IncludeLine::Form form, std::string_view spelling);

/// Finds other ways to write an include. It looks only at the two ends of the include.
class Respeller {
 public:
  explicit Respeller(const Graph& graph) : graph_(graph), searches_(graph) {}

  /// Whether the spelling finds the same file in every translation unit.
  bool finds(const Include& include, IncludeLine::Form form, std::string_view spelling);

  /// A spelling from an include folder that does. Empty if there is none.
  std::string_view spellingFor(const Include& include, IncludeLine::Form form);

 private:
  std::vector<std::uint32_t> searchesOf(FileId file);
  std::pair<int, int> scoreOf(FileId header, std::string_view spelling);

  const Graph& graph_;
  SearchesByFile searches_;
  std::map<FileId, std::map<std::string_view, int>> uses_;
};

}  // namespace layerlint
