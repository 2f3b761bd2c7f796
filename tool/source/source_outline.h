#pragma once

#include <string>

#include "graph/source_text.h"
#include "source/directives.h"

namespace layerlint {

/// The include lines, conditional branches, guard info and suppression comments of a source,
/// without evaluating any macro. SourceText::includes has one entry for each include directive and
/// import, in order. Leaves the size and the content hash unset.
SourceText outlineOf(const std::string& source, const Directives& directives);

}  // namespace layerlint
