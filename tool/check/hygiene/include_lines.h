#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"

// For the checks that judge one include line at a time.

namespace layerlint {

/// The line of an include, if it is the project's own and names its header itself; or null.
const IncludeLine* ownLineOf(const CheckContext& subject, const Include& include);

/// Whether other commands take the same line to other files.
bool hasSeveralTargets(const Graph& graph, IncludeId id);

/// One include for each such line, in the order of the lines of each file.
std::vector<IncludeId> oneIncludePerLine(const CheckContext& subject);

/// A finding on the include's line, marked inactive if nobody takes it.
Finding findingOn(const Graph& graph, const Include& include, std::string message);

/// Puts another spelling between the line's delimiters. No fix if the name is split over lines.
/// `meantPath` is the header that it is to find, where the old spelling may find none.
Fix respelling(const IncludeLine& line, std::string_view spelling, std::string_view meantPath = {});

}  // namespace layerlint
