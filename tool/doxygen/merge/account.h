#pragma once

#include <string_view>
#include <vector>

#include "doxygen/merge/causes.h"
#include "doxygen/merge/matching.h"
#include "doxygen/testimony.h"
#include "graph/doxygen_evidence.h"
#include "graph/graph.h"
#include "graph/readers.h"

namespace layerlint::doxygen {

/// A document, with the matches of its output.
struct Statement {
  const Output* output = nullptr;
  const Document* document = nullptr;
  const std::vector<Match>* matches = nullptr;

  FileId fileOf(DocumentId id) const { return id == kNone ? kNone : (*matches)[id].file; }
};

/// All that Doxygen says of one project file.
struct Account {
  Coverage coverage = Coverage::Partial;  ///< The best of its statements.
  std::vector<Statement> statements;
};

/// What the steps of a merge share.
struct Merger {
  Graph& graph;
  DoxygenEvidence& evidence;
  std::vector<Account> accounts;  ///< By FileId, for the files that the graph had at the start.
  BuildMacros macros;             ///< Those that Doxygen may lack.
  bool scanned = true;
  Readers readers{graph};
};

/// Sets a file's direct includes against those of the scan, or adds them if there was none.
void mergeIncludes(Merger& merger, FileId file);

/// The same for what maps without edges say. Call it after mergeIncludes() for every file.
void mergeReaches(Merger& merger);

}  // namespace layerlint::doxygen
