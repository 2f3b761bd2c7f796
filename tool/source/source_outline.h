#pragma once

#include <string>

#include "graph/source_text.h"
#include "source/directives.h"

namespace layerlint {

/// The include lines, branches, guard, shape and allow comments of a source. Its includes are in
/// the order of the directives, one for each.
SourceText outlineOf(const std::string& source, const Directives& directives);

}  // namespace layerlint
