#pragma once

#include <vector>

#include "check/finding.h"
#include "lsp/analyser.h"
#include "lsp/documents.h"
#include "lsp/protocol.h"

namespace layerlint::lsp {

/// A finding as one document shows it: on the finding's own line, or on a later hop of its chain.
struct Mark {
  const Finding* finding = nullptr;
  Location location;
  Diagnostic diagnostic;

  bool isHop() const { return location != finding->location; }
};

/// The document's marks, in file order. All chains of one rule through one line make one mark.
std::vector<Mark> marksIn(const Document& document, const Analysis& analysis, Places& places);

}  // namespace layerlint::lsp
