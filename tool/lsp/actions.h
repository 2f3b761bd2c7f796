#pragma once

#include <vector>

#include "graph/graph.h"
#include "lsp/diagnostics.h"

namespace layerlint::lsp {

/// For the marks on the lines of `range`: a check's own fix, removing the include, and allowing it.
std::vector<CodeAction> actionsAt(const Document& document, const Range& range,
                                  const std::vector<Mark>& marks, const Graph& graph);

}  // namespace layerlint::lsp
