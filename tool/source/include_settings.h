#pragma once

#include <string_view>

#include "graph/source_text.h"
#include "source/directives.h"

namespace layerlint {

/// Fills in IncludeLine::setting for each include: the surrounding code and macros that may make it
/// unsafe to move or remove. `text` must have its includes and its guard info.
void describeSettings(std::string_view source, const Directives& directives, SourceText& text);

}  // namespace layerlint
