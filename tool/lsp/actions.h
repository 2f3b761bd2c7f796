#pragma once

#include <vector>

#include "graph/graph.h"
#include "lsp/background_proof.h"
#include "lsp/diagnostics.h"

namespace layerlint::lsp {

/// What there is to act on, in some lines of a document.
struct Selection {
  std::vector<Mark> marks;
  /// See IncludeNotes. An include that a baseline or an exception covers has no mark, yet has
  /// these.
  std::vector<const Finding*> remedies;

  /// The findings whose fixes actionsFor would offer.
  std::vector<const Finding*> fixable() const;
};

Selection selectionAt(const Range& range, const Document& document, const Documents& documents,
                      const Analysis& analysis);

/// Each remedy; and for each mark the check's fix, removing the include, and adding an allow
/// comment. A remedy or a fix is disabled unless it is proved.
std::vector<CodeAction> actionsFor(const Document& document, const Documents& documents,
                                   const Selection& selection, const Graph& graph,
                                   const BackgroundProof& proof);

}  // namespace layerlint::lsp
