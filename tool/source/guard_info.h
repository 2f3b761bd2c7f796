#pragma once

#include <string_view>

#include "graph/source_text.h"
#include "source/directives.h"
#include "support/line_table.h"

namespace layerlint {

/// The macro that a directive tests for being undefined; empty if it does anything else.
std::string_view negatedMacro(const Directives& directives, const Directive& directive);

/// Classifies the include guard of a file, and whether the file is generated or meant for repeated
/// inclusion. `text` must have its `guard` and `pragmaOnce`. In a guarded file, only the text
/// around the guard is lexed.
GuardInfo guardInfoOf(std::string_view source, const LineTable& lines, const Directives& directives,
                      const SourceText& text);

}  // namespace layerlint
