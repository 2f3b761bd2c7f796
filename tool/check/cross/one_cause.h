#pragma once

#include <string>
#include <vector>

#include "check/check_context.h"
#include "check/finding.h"

namespace layerlint {

/// One disagreement between the witnesses.
struct Symptom {
  /// Symptoms with the same cause give one finding, at the first of them.
  std::string cause;
  Location location;
  std::string file;            ///< File::name of the includer, or of the file that has gone.
  std::string header;          ///< What the line includes; may be empty.
  std::string what;            ///< "Doxygen lacks this include of a.h"
  std::string why;             ///< With the remedy.
  bool isOnlyCounted = false;  ///< The same for all of one cause.
};

/// Whether findings in the file are wanted.
bool isReportedOn(const CheckContext& subject, FileId file);

/// Whether `check` only counts what comes of Doxygen's settings or of its matching by name: the
/// settings are layerlint's own, and the rules do not name the check.
bool onlyCountsOwnFaults(const CheckContext& subject, std::string_view check);

/// One finding for each cause. It has the count, and notes at a few of the other places.
std::vector<Finding> oneFindingPerCause(std::vector<Symptom> symptoms);

/// Adds what a user can do about findings of `check` when layerlint chose Doxygen's settings.
std::vector<Finding> withRemedyForOwnRun(std::vector<Finding> findings, std::string_view check,
                                         const Graph& graph);

/// Past this many files, old documentation gets one warning rather than one for each file.
constexpr std::size_t kMostOutdatedFiles = 5;

/// Gives the symptoms whose cause is empty, which are due to the documentation's age, their cause.
void blameAge(std::vector<Symptom>& symptoms);

}  // namespace layerlint
