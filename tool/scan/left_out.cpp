#include "scan/left_out.h"

#include <algorithm>
#include <map>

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

void noteExits(const Settings& settings, const ProjectTree& tree, const Graph& graph,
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

void noteCopies(const Settings& settings, const Graph& graph, Notices& notices) {
  std::multimap<std::uint64_t, const File*> generated;
  for (const File& file : graph.files()) {
    if (isOutsideAndRead(file) && file.text && isInGivenBuild(file.path, settings) &&
        file.path.find("/_deps/") == std::string::npos) {
      generated.emplace(file.text->contentHash, &file);
    }
  }
  if (generated.empty()) return;
  std::vector<std::pair<const File*, const File*>> copies;
  for (const File& file : graph.files()) {
    if (!file.isProject() || !file.text) continue;
    const auto [first, last] = generated.equal_range(file.text->contentHash);
    const auto copy = std::find_if(first, last, [&](const auto& other) {
      return fileName(other.second->path) == fileName(file.path);
    });
    if (copy != last) copies.emplace_back(&file, copy->second);
  }
  if (copies.empty()) return;
  notices.push_back(concat(
      "the compiler reads copies in the build folder of ", counted(copies.size(), "project file"),
      ", such as ", copies[0].first->name, "; no path glob matches a copy, so add ",
      copies[0].second->name, " and its like to the layers, or stage them as symlinks"));
}

}  // namespace

Notices leftOutNotices(const Settings& settings, const ProjectTree& tree, const Graph& graph) {
  Notices notices;
  noteExits(settings, tree, graph, notices);
  noteStrayBuilds(settings, tree, graph, notices);
  noteCopies(settings, graph, notices);
  return notices;
}

}  // namespace layerlint::scan
