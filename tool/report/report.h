#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "report/summary.h"
#include "support/files.h"

namespace layerlint {

struct RuleDescription {
  std::string name;
  std::string text;
  Severity severity = Severity::Error;
  bool builtIn = false;
};

/// All that an output format may show.
struct Report {
  std::vector<Finding> findings;  ///< Sorted, with the suppressed ones.
  Coverage coverage;
  std::string root;
  std::string rulesFile;
  std::vector<RuleDescription> rules;  ///< The rules and built-in checks that are on.
  /// The checkout, where a CI service names one that holds the root: review tools want paths from
  /// there. Empty means the root.
  std::string repository;
  bool absolutePaths = false;
  bool colour = false;
  bool showSource = false;
  const Overlays* overlays = nullptr;  ///< What was checked in place of the disk, if anything.

  /// The path relative to the root, unless `absolutePaths` is set or the file lies outside. Empty
  /// if the location has no file.
  std::string_view pathOf(const Location& location) const;
  /// The path relative to the repository, whatever `absolutePaths` says.
  std::string_view repositoryPathOf(const Location& location) const;
  /// For review tools, which need a file and a line: the rules file and 1:1 stand in for none.
  Location anchorOf(const Location& location) const;
};

inline bool isShown(const Finding& finding) {
  return finding.suppression == SuppressionKind::None;
}

/// "error" or "warning".
std::string_view severityName(const Finding& finding);

/// "file:line:column", "file" or "layerlint", as much as is known.
std::string placeOf(std::string_view path, Position position);

/// The message and then a line for each note, for formats that have only one text for a finding.
std::string messageWithNotes(const Finding& finding, const Report& report);

/// `%XX` for each byte that `needsEscape` picks.
std::string percentEncoded(std::string_view text,
                           llvm::function_ref<bool(unsigned char)> needsEscape);

/// For each finding a name that no other has, and that stays when lines or the checkout move.
std::vector<std::string> fingerprintsOf(const std::vector<Finding>& findings);

}  // namespace layerlint
