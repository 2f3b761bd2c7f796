#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/finding.h"
#include "check/includes/include_uses.h"
#include "check/includes/providers.h"
#include "config/rules.h"
#include "graph/graph.h"
#include "graph/symbol_index.h"
#include "lsp/unsaved_edits.h"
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
    /// By line number, for an include that could go: the files whose names would make it needed.
    std::map<std::uint32_t, std::vector<FileId>> offered;
  };

  /// `graph.symbols` must be set.
  IncludeNotes(const Graph& graph, const Rules& rules, const Targets& targets);

  /// Null unless the file has, in `current`, the text that the notes were made from.
  const OfFile* find(const Graph& current, const std::string& path) const;

  /// Whether the edits may have given a use to an include that could go, at its line as parsed.
  bool mayNowBeUsed(const std::string& path, std::uint32_t line, const UnsavedEdits& edits) const;

  /// The notes that outlast the edits, at their present lines.
  OfFile afterEdits(const std::string& path, const UnsavedEdits& edits) const;

 private:
  OfFile& notesOf(const File& file);
  void addOffered(Providers& providers, IncludeId id, const std::vector<IncludeUse>& uses);

  std::unordered_map<std::string, OfFile> files_;               ///< By real path.
  std::unordered_map<FileId, std::vector<NameHash>> declared_;  ///< Of the offered files.
};

}  // namespace layerlint::lsp
