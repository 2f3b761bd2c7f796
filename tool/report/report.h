#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "report/summary.h"

namespace layerlint {

/// All that an output format may show.
struct Report {
  std::vector<Finding> findings;  ///< Sorted, with the suppressed ones.
  Coverage coverage;
  std::string root;
  /// The checkout, where a CI service names one that holds the root: review tools want paths from
  /// there. Empty means the root.
  std::string repository;
  bool absolutePaths = false;
  bool colour = false;
  bool showSource = false;

  /// From the root, unless paths are absolute or it lies outside. Empty for no file.
  std::string_view pathOf(const Location& location) const;
  /// From the repository, whatever `absolutePaths` says.
  std::string_view repositoryPathOf(const Location& location) const;
};

inline bool isShown(const Finding& finding) {
  return finding.suppression == Suppression::None;
}

/// "error" or "warning".
std::string_view severityName(const Finding& finding);

/// "file:line:column", "file" or "layerlint", as much as is known.
std::string placeOf(std::string_view path, Position position);

/// The message and then a line for each note, for formats that have only one text for a finding.
std::string messageWithNotes(const Finding& finding, const Report& report);

/// For each finding a name that no other has, and that stays when lines or the checkout move.
std::vector<std::string> fingerprintsOf(const std::vector<Finding>& findings);

}  // namespace layerlint
