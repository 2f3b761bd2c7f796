#include "explore/init/vendored.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

/// Empty if git fails, as it does outside a repository.
std::string askGit(const std::string& root, std::vector<std::string> arguments) {
  constexpr unsigned kMostSeconds = 60;
  arguments.insert(arguments.begin(), "git");
  ProcessResult result = runProcess({.arguments = std::move(arguments),
                                     .folder = root,
                                     .environment = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"},
                                     .timeoutSeconds = kMostSeconds});
  return result.failure.empty() ? std::move(result.output) : std::string();
}

/// Also those that are not checked out, since they will be elsewhere.
void addSubmodules(const std::string& root, VendoredFolders& folders) {
  if (!isRegularFile(joinPath(root, ".gitmodules"))) return;
  const std::string entries = askGit(root, {"config", "--null", "--file", ".gitmodules",
                                            "--get-regexp", R"(^submodule\..*\.path$)"});
  for (const std::string_view entry : split(entries, '\0')) {
    const std::string path = normalPath(entry.substr(entry.find('\n') + 1));
    if (path != "." && !isAbsolutePath(path) && !isWithin(path, "..")) {
      folders.emplace(path, kSubmoduleEvidence);
    }
  }
}

/// `git subtree` names the folder in the message of each commit that it makes.
void addSubtrees(const std::string& root, const std::set<std::string_view>& existing,
                 VendoredFolders& folders) {
  constexpr std::string_view kTrailer = "git-subtree-dir:";
  const std::string messages =
      askGit(root, {"log", "--no-show-signature", "--format=%B", concat("--grep=^", kTrailer)});
  if (messages.empty()) return;
  const std::string prefix(trim(askGit(root, {"rev-parse", "--show-prefix"})));
  for (const std::string_view line : split(messages, '\n')) {
    if (!line.starts_with(kTrailer)) continue;
    const std::string path = normalPath(trim(line.substr(kTrailer.size())));
    if (path.starts_with(prefix) &&
        existing.contains(std::string_view(path).substr(prefix.size()))) {
      folders.emplace(path.substr(prefix.size()), "a subtree");
    }
  }
}

/// Their words alone, so that two copies of one licence are equal whatever their line ends.
std::set<std::string> licencesIn(const std::string& folder) {
  std::set<std::string> texts;
  for (const FolderEntry& entry : listFolder(folder).value_or(std::vector<FolderEntry>())) {
    const std::string name = lowerCase(entry.name);
    const std::string word = name.substr(0, name.find_first_of(".-_"));
    const bool isLicence =
        word == "license" || word == "licence" || word == "copying" || word == "unlicense";
    const std::string_view extension = extensionOf(name);
    if (!isLicence || isHeaderPath(name) || isSourcePath(name) || extension == ".py") continue;
    if (auto text = tryReadFile(joinPath(folder, entry.name), kMebibyte)) {
      std::string words = withoutByteOrderMark(std::move(*text));
      std::erase_if(words, [](unsigned char character) { return character <= ' '; });
      texts.insert(std::move(words));
    }
  }
  return texts;
}

/// A package of the project itself has the project's licence, or uses the project's other code.
void addLicensed(const Graph& graph, const std::set<std::string_view>& existing,
                 VendoredFolders& folders) {
  const std::set<std::string> own = licencesIn(graph.root);
  VendoredFolders all = folders;
  std::vector<std::string_view> candidates;
  for (const std::string_view folder : existing) {
    if (std::ranges::includes(own, licencesIn(joinPath(graph.root, folder)))) continue;
    all.emplace(folder, "");
    candidates.push_back(folder);
  }
  const std::size_t total = std::ranges::count_if(graph.files(), &File::isProject);
  const auto leadsToOwnCode = [&](IncludeId id) {
    const Include& include = graph.include(id);
    const File& header = graph.file(include.to);
    const bool isActive = include.seenByCompiler() || include.status == EdgeStatus::Inferred;
    return isActive && header.isProject() && !liesIn(header.name, all);
  };
  for (const std::string_view folder : candidates) {
    std::size_t files = 0;
    bool usesProject = false;
    for (const File& file : graph.files()) {
      if (!file.isProject() || !isWithin(file.name, folder)) continue;
      ++files;
      usesProject = usesProject || std::ranges::any_of(file.includes, leadsToOwnCode);
    }
    // With no licence at the root, that of most of the code is the project's.
    if (!usesProject && (!own.empty() || files * 2 <= total)) {
      folders.emplace(folder, "has its own licence");
    }
  }
}

}  // namespace

bool liesIn(std::string_view name, const VendoredFolders& folders) {
  for (name = parentPath(name); !name.empty(); name = parentPath(name)) {
    if (folders.contains(name)) return true;
  }
  return false;
}

VendoredFolders findVendoredFolders(const Graph& graph) {
  std::set<std::string_view> existing;
  for (const File& file : graph.files()) {
    std::string_view folder = file.isProject() ? parentPath(file.name) : "";
    while (!folder.empty() && existing.insert(folder).second) folder = parentPath(folder);
  }
  VendoredFolders folders;
  addSubmodules(graph.root, folders);
  addSubtrees(graph.root, existing, folders);
  addLicensed(graph, existing, folders);
  return folders;
}

}  // namespace layerlint::explore
