#include "cli/file_filter.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "cli/subcommands.h"
#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::cli {
namespace {

[[noreturn]] void refuseMissing(const std::string& argument, bool isFirst) {
  const std::string cause = std::strerror(errno);
  std::vector<std::string> commands;
  for (const SubcommandEntry& entry : subcommands()) commands.emplace_back(entry.name);
  const std::string nearest = isFirst ? nearestSpelling(argument, commands) : "";
  if (nearest == argument && !nearest.empty()) {
    throw Error(concat("a command comes before its options: 'layerlint ", nearest, " ...'"));
  }
  if (!nearest.empty()) {
    throw Error(concat("'", argument, "' is neither a command nor a file; did you mean 'layerlint ",
                       nearest, "'?"));
  }
  throw Error(concat("cannot check '", argument, "': ", cause,
                     "; give FILES from the current folder, or see 'layerlint --help'"));
}

bool isCMakeFile(std::string_view path) {
  return fileName(path) == "CMakeLists.txt" || extensionOf(path) == ".cmake";
}

bool containsCopy(std::string_view folder, const Graph& graph) {
  const auto isThere = [&](const std::string& copy) { return isWithin(copy, folder); };
  return std::ranges::any_of(
      graph.files(), [&](const File& file) { return std::ranges::any_of(file.copies, isThere); });
}

}  // namespace

FileFilter::FileFilter(const std::vector<std::string>& arguments) {
  for (const std::string& argument : arguments) {
    std::optional<std::string> path = realPath(argument);
    if (!path) refuseMissing(argument, paths_.empty());
    paths_.insert(std::move(*path));
  }
}

bool FileFilter::selects(std::string_view path) const {
  for (; !path.empty(); path = isRootPath(path) ? "" : parentPath(path)) {
    if (paths_.contains(path)) return true;
  }
  return false;
}

bool FileFilter::selects(const File& file) const {
  return selects(file.path) ||
         std::ranges::any_of(file.copies, [&](const std::string& copy) { return selects(copy); });
}

std::vector<bool> FileFilter::selectedIn(const Graph& graph) const {
  std::vector<bool> selected;
  if (paths_.empty()) return selected;
  selected.reserve(graph.files().size());
  for (const File& file : graph.files()) selected.push_back(selects(file));
  return selected;
}

void FileFilter::apply(CheckResult& checkResult, const Graph& graph,
                       const std::vector<std::string>& settings) const {
  // A hook runs at the top of a repository, and passes the files of all projects in it.
  const std::string here = resolvedPath(".");
  const bool isAboveProject = isWithin(graph.root, here);
  std::vector<std::string_view> otherProjects;
  std::string globalInput;
  for (const std::string& path : paths_) {
    const std::string_view name = pathFrom(graph.root, path);
    if (isCMakeFile(path) || std::ranges::find(settings, path) != settings.end()) {
      globalInput = name;
    } else if (graph.findPath(path) != kNone || isWithin(graph.root, path) ||
               containsCopy(path, graph)) {
      continue;
    } else if (!isWithin(path, graph.root)) {
      if (!isAboveProject || !isWithin(path, here)) {
        throw Error(concat("cannot check '", path, "': it lies outside the project '", graph.root,
                           "'; name its own project with --rules or --root"));
      }
      if (isHeaderPath(path) || isSourcePath(path) || isFolder(path)) {
        otherProjects.push_back(pathFrom(here, path));
      }
    } else if (isHeaderPath(path) || isSourcePath(path)) {
      checkResult.notices.push_back(concat("'", name,
                                           "' was not checked: nothing includes it, and it ",
                                           "is hidden, ignored by git or in a build folder"));
    }
  }
  if (!otherProjects.empty()) {
    const std::size_t more = otherProjects.size() - 1;
    checkResult.notices.push_back(concat(
        "not checked, as outside the project '", pathFrom(here, graph.root), "': '",
        otherProjects.front(), '\'', more == 0 ? "" : concat(" and ", counted(more, "other"))));
  }
  if (!globalInput.empty()) {
    checkResult.notices.push_back(
        concat("'", globalInput, "' bears on every file, so all findings are reported"));
  } else if (!paths_.empty()) {
    const auto isSelected = [&](const std::string& path) {
      const FileId file = graph.findPath(path);
      return file != kNone ? selects(graph.file(file)) : selects(path);
    };
    std::erase_if(checkResult.findings, [&](const Finding& finding) {
      // Notes also point at the rules file and the baseline, which take no part.
      const auto isThere = [&](const Note& note) {
        return graph.findPath(note.location.path) != kNone && isSelected(note.location.path);
      };
      return !finding.isGap && !isSelected(finding.location.path) &&
             std::ranges::none_of(finding.notes, isThere) &&
             std::ranges::none_of(finding.touched, isSelected);
    });
  }
}

}  // namespace layerlint::cli
