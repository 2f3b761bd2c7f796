#pragma once

#include <string>
#include <vector>

#include "pipeline/options.h"
#include "pipeline/workspace.h"

namespace layerlint {

/// The options, with the rules file's `settings` where no flag overrules them. A Pipeline applies
/// this itself. Applying it twice does no harm. Throws Error.
Options withSettings(Options options, const Workspace& workspace);

/// A notice for each include folder of the settings that does not exist. That is no error, since
/// the folder may be for generated headers.
std::vector<std::string> settingsNotices(const Options& options, const Workspace& workspace);

}  // namespace layerlint
