#pragma once

#include <optional>

#include "lsp/analyser.h"
#include "lsp/documents.h"

namespace layerlint::lsp {

/// On an include line: the file that it means, that file's layers, and how many headers it brings.
std::optional<Hover> hoverAt(const Document& document, Point point, const Analysis& analysis);

}  // namespace layerlint::lsp
