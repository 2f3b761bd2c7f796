#pragma once

#include <string>
#include <vector>

#include "cli/exploration.h"
#include "explore/page.h"

namespace layerlint::cli {

struct ReportOptions {
  std::vector<std::string> since;  ///< A list, to tell an empty value from none.
  bool symbols = false;
};

/// Gathers what `page` still lacks beside its scene, findings and options, and returns the HTML.
/// Throws Error.
std::string renderReport(Exploration& project, explore::Page page, const ReportOptions& options);

}  // namespace layerlint::cli
