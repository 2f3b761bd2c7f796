#pragma once

#include <string>
#include <string_view>

#include "check/finding.h"
#include "check/subject.h"

// For the checks that judge one include line at a time.

namespace layerlint {

/// The line of an include, if it is the project's own and names its header itself; or null.
const IncludeLine* ownLineOf(const Subject& subject, const Include& include);

/// Whether other commands take the same line to other files.
bool hasSeveralTargets(const Graph& graph, IncludeId id);

/// Calls `visit(id, include, line)` once for each such line, with the first file it leads to.
void forEachOwnLine(const Subject& subject, const auto& visit) {
  const Include* previous = nullptr;
  for (IncludeId id = 0; id < subject.graph.includes().size(); ++id) {
    const Include& include = subject.graph.include(id);
    const IncludeLine* line = ownLineOf(subject, include);
    if (line == nullptr) continue;
    if (previous == nullptr || previous->from != include.from || previous->line != include.line) {
      visit(id, include, *line);
    }
    previous = &include;
  }
}

/// A finding on the include's line, marked inactive if nobody takes it.
Finding findingOn(const Graph& graph, const Include& include, std::string message);

/// Puts another spelling between the line's delimiters. No fix if the name is split over lines.
Fix respelling(const IncludeLine& line, std::string_view spelling);

}  // namespace layerlint
