#pragma once

#include <vector>

#include "check/finding.h"
#include "cli/command.h"
#include "support/error.h"

namespace layerlint::cli {

/// --warnings-as-errors and --warnings-only.
class SeverityFlags {
 public:
  void addTo(std::vector<Flag>& flags) {
    flags.insert(
        flags.end(),
        {{"--warnings-as-errors", "", "Report warnings as errors", &warningsAsErrors_},
         {"--warnings-only", "", "Report errors as warnings; what could not be checked still fails",
          &warningsOnly_}});
  }

  /// Throws Error if both are given.
  void validate() const {
    if (warningsAsErrors_ && warningsOnly_) {
      throw Error("--warnings-as-errors and --warnings-only contradict each other; give one");
    }
  }

  void apply(Finding& finding) const {
    if (warningsAsErrors_) finding.severity = Severity::Error;
    if (warningsOnly_ && !finding.isGap) finding.severity = Severity::Warning;
  }

 private:
  bool warningsAsErrors_ = false;
  bool warningsOnly_ = false;
};

}  // namespace layerlint::cli
