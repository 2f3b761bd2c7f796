#pragma once

#include <string_view>

#include "graph/source_text.h"
#include "source/directives.h"
#include "support/line_table.h"

namespace layerlint {

/// The macro that a directive tests for being undefined; empty if it does anything else.
std::string_view negatedMacro(const Directives& directives, const Directive& directive);

/// `text` has all but its shape. Of a guarded file, only the text around the guard is read.
GuardInfo guardInfoOf(std::string_view source, const LineTable& lines, const Directives& directives,
                      const SourceText& text);

/// Fills in IncludeLine::setting.
void describeSettings(std::string_view source, const Directives& directives, SourceText& text);

}  // namespace layerlint
