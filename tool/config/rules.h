#pragma once

#include <string>
#include <string_view>

#include "config/severity.h"
#include "support/files.h"

namespace layerlint {

/// A rules file, with all that it extends. Default-constructed, it is that of `version: 1` alone.
struct Rules {
  std::string path;  ///< Absolute and real.

  /// Of a built-in check.
  Severity severityOf(std::string_view check) const;
};

/// Throws Error with every mistake, each at its place.
Rules loadRules(const std::string& path, const Overlays& overlays = {});

}  // namespace layerlint
