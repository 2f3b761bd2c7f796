#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "graph/graph.h"

namespace layerlint {

/// In place of a FileId: the file exists, and nothing in the graph leads to it.
constexpr FileId kNotInGraph = kNone - 1;

/// Resolves a header name as the scan does, for questions that the scan has not answered: what a
/// line would resolve to for another command, or with another spelling. Thread-safe.
///
/// `graph` must be the graph that holds the resolver, and a `searchPath` indexes its search paths.
class HeaderResolver {
 public:
  struct Match {
    std::string_view folder;
    FileId file = kNone;
  };

  virtual ~HeaderResolver() = default;

  /// The file that `#include` finds from `includer`, or kNone. If `searchPath` is kNone, it looks
  /// only beside the includer.
  virtual FileId find(const Graph& graph, std::uint32_t searchPath, FileId includer,
                      IncludeLine::Form form, std::string_view spelling) = 0;

  /// The file that the spelling names in each folder of a search path that has one, in order.
  virtual std::vector<FileId> findAll(const Graph& graph, std::uint32_t searchPath,
                                      IncludeLine::Form form, std::string_view spelling) = 0;

  /// The same for the folders of all search paths.
  virtual std::span<const Match> findAnywhere(const Graph& graph, std::string_view spelling) = 0;
};

/// The file that a line of `includer` resolves to on a search path. kNone if there is none, or if
/// only a preprocessor could tell.
inline FileId resolveLine(const Graph& graph, std::uint32_t searchPath, FileId includer,
                          const IncludeLine& line) {
  if (searchPath == kNone || line.form == IncludeLine::Form::Macro ||
      line.form == IncludeLine::Form::ModuleName ||
      line.keyword == IncludeLine::Keyword::IncludeNext) {
    return kNone;
  }
  return graph.resolver->find(graph, searchPath, includer, line.form, line.spelling);
}

}  // namespace layerlint
