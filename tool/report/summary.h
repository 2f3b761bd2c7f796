#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "check/finding.h"
#include "graph/graph.h"

namespace layerlint {

/// What a run found.
struct FindingCounts {
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t baselined = 0;
  std::size_t excused = 0;
  std::size_t gaps = 0;  ///< The errors that report something that could not be checked.
};

/// What a run checked. Each include in a project file is counted in exactly one category.
struct Coverage {
  std::size_t files = 0;
  std::size_t commands = 0;
  std::size_t seenByBoth = 0;
  std::size_t compilerOnly = 0;
  std::size_t doxygenOnly = 0;
  std::size_t borrowed = 0;  ///< Only a scan with borrowed flags takes them.
  std::size_t inactive = 0;
  std::size_t unresolved = 0;  ///< In files that no command reads, and leading to no file.
  /// Not a category: the includes on which layerlint's own Doxygen run disagrees, without a
  /// finding.
  std::size_t doxygenDisagreements = 0;
  std::size_t imports = 0;  ///< They are in no category of includes.
  std::size_t unresolvedImports = 0;
  std::vector<std::string> unfollowedFlags;

  std::size_t includes() const {
    return seenByBoth + compilerOnly + doxygenOnly + borrowed + inactive + unresolved;
  }
};

FindingCounts countFindings(const std::vector<Finding>& findings);

Coverage coverageOf(const Graph& graph);

/// "1 error, 0 warnings; checked 12 files, 5 commands, 30 includes (…)"
std::string closingLine(const FindingCounts& counts, const Coverage& coverage);

}  // namespace layerlint
