#pragma once

#include <optional>

#include "lsp/analyser.h"
#include "lsp/documents.h"

namespace layerlint::lsp {

/// On an include line: the file that it means, that file's layers, how many headers it brings, and
/// its IncludeNotes.
std::optional<Hover> hoverAt(const Document& document, Point point, const Analysis& analysis);

}  // namespace layerlint::lsp
