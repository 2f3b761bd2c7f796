#pragma once

#include <vector>

#include "graph/graph.h"
#include "lsp/background_proof.h"
#include "lsp/diagnostics.h"

namespace layerlint::lsp {

/// The marks on the lines of `range`.
std::vector<Mark> marksAt(const Range& range, std::vector<Mark> marks);

/// The findings whose fixes actionsFor would offer.
std::vector<const Finding*> fixableAmong(const std::vector<Mark>& marks);

/// For each mark: the check's fix, disabled unless it is proved; removing the include; and adding
/// an allow comment.
std::vector<CodeAction> actionsFor(const Document& document, const std::vector<Mark>& marks,
                                   const Graph& graph, const BackgroundProof& proof);

}  // namespace layerlint::lsp
