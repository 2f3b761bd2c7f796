#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/location.h"

namespace layerlint {

/// The `settings` of a rules file: defaults for options. Paths are as written, from the root.
struct RuleSettings {
  struct NoBuild {
    std::vector<std::string> includeFolders;
    std::vector<std::string> macros;
  };

  std::vector<std::string> builds;
  std::string baseline;
  std::vector<std::string> doxygen;
  std::optional<NoBuild> noBuild;
  Location buildsLocation;
};

}  // namespace layerlint
