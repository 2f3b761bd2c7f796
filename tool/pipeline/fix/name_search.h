#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "graph/graph.h"
#include "graph/symbol_index.h"
#include "support/files.h"

namespace layerlint {

/// Searches a file's text for the names of a header, where no parse has resolved them.
class NameSearch {
 public:
  NameSearch(const Graph& graph, const Overlays& overlays) : graph_(graph), overlays_(overlays) {}

  /// The first of the sorted `names` that may mean, in the file, what the header declares. Empty if
  /// there is none, and nothing if the file cannot be read. `gpu::Point` is not the project's
  /// `Point` if no file declares `gpu`: it belongs to a library that this machine lacks.
  std::optional<std::string> firstOf(const std::vector<NameHash>& names, FileId header,
                                     FileId file);

 private:
  std::optional<std::string> textOf(FileId file) const;
  bool isAbsent(std::string_view qualifier);

  const Graph& graph_;
  const Overlays& overlays_;
  /// The names that stand anywhere other than before `::`, as each does where it is declared.
  std::optional<std::unordered_set<NameHash>> unqualifying_;
};

}  // namespace layerlint
