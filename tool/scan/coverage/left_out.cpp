#include "scan/coverage/left_out.h"

#include <algorithm>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

using Notices = std::vector<std::string>;

bool isOutsideAndRead(const File& file) {
  return file.kind == FileKind::Outside && file.isRead();
}

bool isInGivenBuild(std::string_view path, const Settings& settings) {
  return std::ranges::any_of(settings.buildFolders, [&](const std::string& build) {
    return build != settings.root && isWithin(path, build);
  });
}

void noteSymlinksOutOfRoot(const Settings& settings, const ProjectTree& tree, const Graph& graph,
                           Notices& notices) {
  for (const auto& exit : tree.exits) {
    const auto count = std::ranges::count_if(graph.files(), [&](const File& file) {
      return isOutsideAndRead(file) && isWithin(file.path, exit.second) &&
             !isInGivenBuild(file.path, settings);
    });
    if (count == 0 || isWithin(tree.root, exit.second)) continue;
    notices.push_back(
        concat("the symlink '", exit.first, "' leads out of the root, so no path glob matches ",
               counted(count, "file"), " that the compiler reads there; name them as <spelling>, ",
               "or widen --root"));
  }
}

void noteStrayBuilds(const Settings& settings, const ProjectTree& tree, const Graph& graph,
                     Notices& notices) {
  for (const std::string& folder : tree.buildFolders) {
    const bool hasSources = isRegularFile(folder + "/CMakeLists.txt");
    const auto isHiddenSource = [&](const File& file) {
      return isOutsideAndRead(file) && (hasSources || file.compiled) &&
             isWithin(file.path, folder) && !isInGivenBuild(file.path, settings);
    };
    if (std::ranges::any_of(graph.files(), isHiddenSource)) {
      notices.push_back(
          concat('\'', pathFrom(tree.root, folder),
                 "' holds a CMakeCache.txt, so it counts as a build folder and is not "
                 "checked, though the compiler reads it; if it has sources, delete that file"));
    }
  }
}

}  // namespace

Notices leftOutNotices(const Settings& settings, const ProjectTree& tree, const Graph& graph) {
  Notices notices;
  noteSymlinksOutOfRoot(settings, tree, graph, notices);
  noteStrayBuilds(settings, tree, graph, notices);
  return notices;
}

}  // namespace layerlint::scan
