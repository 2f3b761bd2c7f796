#include "pipeline/settings.h"

#include "support/error.h"
#include "support/files.h"
#include "support/macro_option.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

void applyNoBuild(const Workspace& workspace, Options& options) {
  const RuleSettings::NoBuild& noBuild = *workspace.settings.noBuild;
  if (options.macros.empty()) options.macros = noBuild.macros;
  if (!options.includeFolders.empty()) return;
  for (const std::string& folder : noBuild.includeFolders) {
    options.includeFolders.push_back(resolvedPath(joinPath(workspace.root, folder)));
  }
}

}  // namespace

Options withSettings(Options options, const Workspace& workspace) {
  if (!workspace.settingsProblems.empty()) throw Error(workspace.settingsProblems);
  const RuleSettings& settings = workspace.settings;
  options.headerOnly = hasNoBuild(options, settings);
  if (options.headerOnly && settings.noBuild) applyNoBuild(workspace, options);
  if (options.noBaseline) {
    options.baseline.clear();
  } else if (options.baseline.empty() && !settings.baseline.empty()) {
    options.baseline = normalPath(joinPath(workspace.root, settings.baseline));
  }
  if (options.doxygen.empty()) {
    for (const std::string& value : settings.doxygen) {
      if (value == "off" && options.noScan) continue;
      const bool isMode = value == "run" || value == "off";
      options.doxygen.push_back(isMode ? value : normalPath(joinPath(workspace.root, value)));
    }
  }
  if (!options.macros.empty() && !options.headerOnly) {
    throw Error("a build's macros come from its compile commands; drop -D, or add --no-build");
  }
  for (const std::string& macro : options.macros) {
    if (isMacroOption(macro)) continue;
    throw Error(concat("-D takes NAME or NAME=value, and not '", macro, '\''));
  }
  return options;
}

std::vector<std::string> settingsNotices(const Options& options, const Workspace& workspace) {
  std::vector<std::string> notices;
  if (!options.headerOnly || !workspace.settings.noBuild) return notices;
  for (const std::string& folder : workspace.settings.noBuild->includeFolders) {
    if (isFolder(joinPath(workspace.root, folder))) continue;
    notices.push_back(concat("the include folder '", folder, "' in the settings does not exist, ",
                             "so no header is found there; correct it, or generate it"));
  }
  return notices;
}

}  // namespace layerlint
