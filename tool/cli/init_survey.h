#pragma once

#include <string>
#include <vector>

#include "config/settings.h"
#include "explore/init/vendored.h"
#include "pipeline/pipeline.h"

namespace layerlint::cli {

/// A project as `init` finds it: scanned the way that later checks will scan it.
struct Survey {
  ProjectGraph projectGraph;
  RuleSettings settings;  ///< Without a baseline.
  explore::VendoredFolders vendored;
  std::vector<std::string> remarks;  ///< Sentences on what was chosen for the user.
};

/// A path as the settings spell it: from the root, unless it lies far away.
std::string settingFor(const std::string& given, const std::string& root);

/// Chooses what the options leave open: include folders where there is no build, and how to use
/// Doxygen. Throws Error.
Survey surveyProject(Options options, const Workspace& workspace);

}  // namespace layerlint::cli
