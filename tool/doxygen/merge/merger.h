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

/// The documents, from all outputs, that match one project file.
struct FileEvidence {
  Completeness completeness = Completeness::Partial;  ///< The best among its documents.
  std::vector<DoxygenFile> doxygenFiles;
};

/// What the steps of a merge share.
struct Merger {
  Graph& graph;
  DoxygenEvidence& evidence;
  std::vector<FileEvidence> fileEvidence;  ///< By FileId, for the files from before the merge.
  BuildMacros macros;                      ///< The macros that Doxygen may lack.
  bool scanned = true;
  TranslationUnitView view{graph};
};

/// Compares a file's direct edges with the scan's includes, or adds them if there was no scan.
void mergeDirectEdges(Merger& merger, FileId file);

/// Does the same for the image maps without edges. Call it after mergeDirectEdges() for every file.
void mergeTransitiveEdges(Merger& merger);

}  // namespace layerlint::doxygen
