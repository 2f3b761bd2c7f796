#pragma once

#include <string>
#include <vector>

#include "config/settings.h"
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
  /// The rules file's. Their builds are among those above; withSettings() applies the rest.
  RuleSettings settings;
  /// Why the settings could not be read; there are no builds then. withSettings() throws these, so
  /// that a command can first report all mistakes in the rules.
  std::vector<Diagnostic> settingsProblems;
};

enum class RulesFile { Required, Optional, Ignored };

/// With no rules file and no --root, the root is the start folder. `settings`, if given, take the
/// place of those on disk. Throws Error.
Workspace findWorkspace(const Options& options, RulesFile need,
                        const RuleSettings* settings = nullptr);

/// Only the rules file and the root. Throws Error.
Workspace findProject(const Options& options, RulesFile need);

/// Whether the flags, or else the settings, say that there is no build.
bool hasNoBuild(const Options& options, const RuleSettings& settings);

/// The folder with a compilation database that serves where none is named. Empty if there is none.
std::string findDefaultBuild(const std::string& root);

}  // namespace layerlint
