#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// The folders of a search path that serve a line of that form.
std::span<const std::string> foldersFor(const SearchPath& path, IncludeLine::Form form);

/// The file beside its includer that a quoted spelling means, or kNone.
FileId findBeside(const Graph& graph, FileId includer, IncludeLine::Form form,
                  std::string_view spelling);

/// The search paths with which each file may be read. They are computed on first use.
class SearchesByFile {
 public:
  explicit SearchesByFile(const Graph& graph) : graph_(graph) {}

  /// Indexes into Graph::searchPaths: a superset of those of the commands that read the file.
  std::vector<std::uint32_t> of(FileId file);

 private:
  void propagate();

  const Graph& graph_;
  std::size_t words_ = 0;
  std::vector<std::uint64_t> bits_;  ///< `words_` for each file.
};

}  // namespace layerlint
