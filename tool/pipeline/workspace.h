#pragma once

#include <string>
#include <vector>

#include "pipeline/options.h"

namespace layerlint {

/// Where things are, once the options' defaults are filled in. All paths are absolute and real.
struct Workspace {
  std::string rulesFile;  ///< Empty if there is none and none is needed.
  std::string root;
  std::vector<std::string> databases;           ///< The compile_commands.json files.
  std::vector<std::string> configurationNames;  ///< How each of them was given.
  std::vector<std::string> buildFolders;
  std::string cacheFolder;  ///< Empty if nothing is to be kept.
};

enum class RulesFile { Required, Optional };

/// With no rules file and no --root, the root is the start folder. Throws Error.
Workspace findWorkspace(const Options& options, RulesFile need);

}  // namespace layerlint
