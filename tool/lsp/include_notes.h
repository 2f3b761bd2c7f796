#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/finding.h"
#include "config/rules.h"
#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint::lsp {

/// What the symbol index says of a project's includes. It is made in the background, and refers to
/// no graph, so that a request only looks it up.
class IncludeNotes {
 public:
  struct OfFile {
    std::uint64_t contentHash = 0;
    std::map<std::uint32_t, std::vector<std::string>> hoverLines;  ///< By line number.
    std::vector<Finding> remedies;  ///< For the includes that break a rule; see fixesFor.
  };

  /// `graph.symbols` must be set.
  IncludeNotes(const Graph& graph, const Rules& rules, const Targets& targets);

  /// Null unless the file has, in `current`, the text that the notes were made from.
  const OfFile* find(const Graph& current, const std::string& path) const;

 private:
  OfFile& notesOf(const File& file);

  std::unordered_map<std::string, OfFile> files_;  ///< By real path.
};

}  // namespace layerlint::lsp
