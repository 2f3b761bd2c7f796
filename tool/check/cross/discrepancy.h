#pragma once

#include <string>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"

namespace layerlint {

/// One difference between the include graphs of the scan and of Doxygen.
struct Discrepancy {
  /// Discrepancies with the same cause give one finding, located at the first of them. Empty if the
  /// output is outdated: see groupOutdated().
  std::string cause;
  Location location;
  std::string file;            ///< File::name of the includer, or of the file that has gone.
  std::string header;          ///< What the line includes; may be empty.
  std::string what;            ///< "Doxygen lacks this include of a.h"
  std::string why;             ///< With the remedy.
  bool isOnlyCounted = false;  ///< The same for all of one cause.
};

/// False for an excluded file.
bool isReportedOn(const CheckContext& context, FileId file);

/// Whether `check` counts, rather than reports, the discrepancies that come from Doxygen's settings
/// or from its matching of headers by name. That is so when layerlint chose the settings and the
/// rules file does not name the check.
bool onlyCountsOwnRun(const CheckContext& context, std::string_view check);

/// One finding for each cause. It has the count, and notes at a few of the other places.
std::vector<Finding> oneFindingPerCause(std::vector<Discrepancy> discrepancies);

/// Adds what a user can do about findings of `check` when layerlint chose Doxygen's settings.
std::vector<Finding> withRemedyForOwnRun(std::vector<Finding> findings, std::string_view check,
                                         const Graph& graph);

/// Past this many files, old documentation gets one warning rather than one for each file.
constexpr std::size_t kMostOutdatedFiles = 5;

/// Gives a cause to the discrepancies that have none, which are due to outdated output: one for
/// each file, or one for all if there are more than kMostOutdatedFiles.
void groupOutdated(std::vector<Discrepancy>& discrepancies);

}  // namespace layerlint
