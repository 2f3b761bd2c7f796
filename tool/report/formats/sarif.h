#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "report/report.h"

namespace layerlint {

/// The part of a report that goes into a SARIF log.
struct SarifSelection {
  std::vector<std::size_t> findings;          ///< Indexes into Report::findings.
  std::size_t mostNotes = SIZE_MAX;           ///< Of one finding.
  std::size_t longestDescription = SIZE_MAX;  ///< Of a rule, in bytes.
  std::string notification;                   ///< A warning about the log itself.
};

std::string sarifLogOf(const Report& report, const SarifSelection& selection);

}  // namespace layerlint
