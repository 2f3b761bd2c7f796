#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "commands/build_model.h"
#include "graph/nearest_commands.h"
#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// Chooses the flags that a file borrows when no translation unit reads it: those of the nearest
/// compile command in a language that fits the file's extension. C++ wins a tie with C.
class CommandInterpolator {
 public:
  /// `results` must hold the scans of the commands. All arguments must outlive the interpolator.
  CommandInterpolator(const BuildModel& model, const Results& results, const ProjectTree& tree);

  /// An index into BuildDescription::flagSets: the last, default set if no command fits.
  std::uint32_t flagsFor(std::string_view path) const;

 private:
  void add(std::string_view folder, std::uint32_t command);

  const BuildModel& model_;
  NearestCommands cCommands_;
  NearestCommands cxxCommands_;
};

/// The folders to search, in order, for a header that borrowed flags do not find: --include-dir,
/// every include folder of the build, and the root's include/. A folder may occur twice.
std::vector<std::string> lastResortFolders(const Settings& settings, const BuildModel& model);

}  // namespace layerlint::scan
