#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"

// Helpers for the checks that look at one include line at a time.

namespace layerlint {

/// The include's line. Null if it is outside the project, excluded, computed, or an import.
const IncludeLine* ownLineOf(const CheckContext& context, const Include& include);

/// Whether other commands resolve the same line to other files.
bool hasSeveralTargets(const Graph& graph, IncludeId id);

/// One include for each line that ownLineOf accepts, in line order within each file.
std::vector<IncludeId> oneIncludePerLine(const CheckContext& context);

/// A finding on the include's line, marked inactive if no command takes the include.
Finding findingOn(const Graph& graph, const Include& include, std::string message);

/// Replaces the spelling between the line's delimiters. No fix if the name is split over lines.
/// Pass `meantPath`, the header that the new spelling must find, if the old one may find none.
Fix respelling(const IncludeLine& line, std::string_view spelling, std::string_view meantPath = {});

}  // namespace layerlint
