#include "pipeline/fix/installed_headers.h"

#include <llvm/Support/JSON.h>

#include <algorithm>
#include <iterator>

#include "check/includes/reached_files.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kLargestScript = 256 * kMebibyte;

/// The quoted arguments from `at` up to the first that is not quoted. CMake writes these scripts,
/// so their form is fixed.
std::vector<std::string> quotedArguments(std::string_view script, std::size_t at) {
  std::vector<std::string> arguments;
  while ((at = script.find_first_not_of(" \r\n", at)) != npos && script[at] == '"') {
    std::string& argument = arguments.emplace_back();
    for (++at; at < script.size() && script[at] != '"'; ++at) {
      at += script[at] == '\\' && at + 1 < script.size() ? 1 : 0;
      argument += script[at];
    }
    ++at;
  }
  return arguments;
}

void addFromCMake(const std::string& path, PathSet& scripts, PathSet& installed) {
  if (!scripts.insert(path).second) return;
  const std::string script = tryReadFile(path, kLargestScript).value_or("");
  const auto argumentsAfter = [&](std::string_view word) {
    std::vector<std::string> all;
    for (std::size_t at = script.find(word); at != npos; at = script.find(word, at + 1)) {
      std::ranges::move(quotedArguments(script, at + word.size()), std::back_inserter(all));
    }
    return all;
  };
  for (const std::string& file : argumentsAfter(" FILES")) installed.insert(resolvedPath(file));
  for (const std::string& other : argumentsAfter("include("))
    addFromCMake(other, scripts, installed);
}

void addFromMeson(const std::string& path, PathSet& installed) {
  auto json = llvm::json::parse(tryReadFile(path, kLargestScript).value_or(""));
  if (!json) return llvm::consumeError(json.takeError());
  if (const llvm::json::Object* files = json->getAsObject()) {
    for (const auto& entry : *files) installed.insert(resolvedPath(entry.first.str()));
  }
}

}  // namespace

std::vector<bool> installedHeadersOf(const Graph& graph,
                                     const std::vector<std::string>& buildFolders) {
  PathSet scripts;
  PathSet installed;
  for (const std::string& folder : buildFolders) {
    addFromCMake(joinPath(folder, "cmake_install.cmake"), scripts, installed);
    addFromMeson(joinPath(folder, "meson-info/intro-installed.json"), installed);
  }
  ReachedFiles reached(graph);
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    if (!file.isProject() || isSourcePath(file.path)) continue;
    bool isInstalled =
        !file.copies.empty() || std::ranges::count(split(file.name, '/'), "include") != 0;
    for (std::string_view path = file.path; !isInstalled && !isRootPath(path);
         path = parentPath(path)) {
      isInstalled = installed.contains(path);
    }
    if (isInstalled)
      reached.add(id, [&](IncludeId include) { return isTextual(graph.include(include)); });
  }
  std::vector<bool> marks(graph.files().size());
  for (const FileId file : reached.files()) marks[file] = true;
  return marks;
}

}  // namespace layerlint
