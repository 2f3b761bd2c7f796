#pragma once

#include <string>
#include <vector>

#include "check/check_context.h"

namespace layerlint {

/// An include that finds a project file only where case is ignored.
struct CaseFault {
  IncludeId include = kNone;
  FileId file = kNone;
  std::string spelling;  ///< With the file's own case.
};

/// Sorted by include.
std::vector<CaseFault> findCaseFaults(const CheckContext& context);

/// Whether the rules have include-case report on every file, with at least this severity.
bool reportsAllCaseFaults(const Rules& rules, Severity severity);

}  // namespace layerlint
