#pragma once

#include <string_view>
#include <vector>

#include "doxygen/doxygen_graph.h"
#include "doxygen/merge/causes.h"
#include "doxygen/merge/matching.h"
#include "graph/chains/translation_unit_view.h"
#include "graph/doxygen_evidence.h"
#include "graph/graph.h"

namespace layerlint::doxygen {

/// A document, with the matches of its output.
struct DoxygenFile {
  const Output* output = nullptr;
  const Document* document = nullptr;
  const std::vector<Match>* matches = nullptr;

  FileId fileOf(DocumentId id) const { return id == kNone ? kNone : (*matches)[id].file; }
};

/// All that Doxygen says of one project file.
struct FileEvidence {
  Completeness coverage = Completeness::Partial;  ///< The best of its statements.
  std::vector<DoxygenFile> statements;
};

/// What the steps of a merge share.
struct Merger {
  Graph& graph;
  DoxygenEvidence& evidence;
  std::vector<FileEvidence>
      accounts;        ///< By FileId, for the files that the graph had at the start.
  BuildMacros macros;  ///< Those that Doxygen may lack.
  bool scanned = true;
  TranslationUnitView readers{graph};
};

/// Sets a file's direct includes against those of the scan, or adds them if there was none.
void mergeIncludes(Merger& merger, FileId file);

/// The same for what maps without edges say. Call it after mergeIncludes() for every file.
void mergeReaches(Merger& merger);

}  // namespace layerlint::doxygen
