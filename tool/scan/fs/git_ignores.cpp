#include "scan/fs/git_ignores.h"

#include <utility>

#include "support/files.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

ProcessResult runGitLsFiles(const std::string& root, unsigned seconds) {
  return runProcess(
      {.arguments = {"git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--others", "--ignored",
                     "--exclude-standard", "--directory"},
       .folder = root,
       // A git hook sets these variables, to paths that are wrong from this folder.
       .environment = {"GIT_OPTIONAL_LOCKS=0", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"},
       .timeoutSeconds = seconds});
}

/// Git would block for ever on such a file.
bool hasFifoForGitignore(const std::string& root) {
  for (std::vector<std::string> pending = {root}; !pending.empty();) {
    const std::string folder = std::move(pending.back());
    pending.pop_back();
    for (const FolderEntry& entry : listFolder(folder).value_or(std::vector<FolderEntry>())) {
      if (entry.name == ".gitignore" && entry.type == FileType::Other) return true;
      if (entry.type == FileType::Folder) pending.push_back(joinPath(folder, entry.name));
    }
  }
  return false;
}

ProcessResult listIgnored(const std::string& folder) {
  constexpr unsigned kUsualSeconds = 5;
  constexpr unsigned kMostSeconds = 120;
  ProcessResult git = runGitLsFiles(folder, kUsualSeconds);
  if (!git.timedOut) return git;
  return hasFifoForGitignore(folder)
             ? ProcessResult{.failure = "cannot read a .gitignore that is no regular file"}
             : runGitLsFiles(folder, kMostSeconds);
}

/// The last lines of git's stderr, joined. They give the cause, and often the remedy.
std::string reasonOf(std::string_view errors) {
  constexpr std::size_t kMostLines = 4;
  std::vector<std::string> lines;
  for (const std::string_view line : split(errors, '\n')) {
    if (trim(line).empty()) continue;
    if (lines.size() == kMostLines) lines.erase(lines.begin());
    lines.emplace_back(trim(line));
  }
  return lines.empty() ? "" : concat("; git says: ", join(lines, " "));
}

}  // namespace

GitIgnores::GitIgnores(std::string root) : root_(std::move(root)) {
  if (findEnclosingFolder(root_, ".git")) addCheckouts({""}, 1);
}

void GitIgnores::addCheckouts(const std::vector<std::string>& folders, unsigned jobs) {
  std::vector<ProcessResult> results(folders.size());
  parallelFor(folders.size(), jobs, [&](std::size_t index, unsigned /*worker*/) {
    results[index] = listIgnored(joinPath(root_, folders[index]));
  });
  for (std::size_t index = 0; index < folders.size(); ++index) {
    const std::string& folder = folders[index];
    const ProcessResult& git = results[index];
    if (git.failure.empty()) {
      for (const std::string_view name : split(git.output, '\0')) {
        // The folder itself is ignored, which says nothing about its contents.
        if (name == "./") break;
        names_.insert(joinPath(folder, name));
      }
    } else if (git.errors.find("not superset of pathspec") == std::string::npos) {
      // Git fails with that message for a root deep inside an ignored folder, which is harmless.
      failures_.push_back(concat("git ", git.failure,
                                 folder.empty() ? "" : concat(" in '", folder, '\''),
                                 ", so git-ignored files are checked too", reasonOf(git.errors)));
    }
  }
}

std::string GitIgnores::notice() const {
  if (failures_.size() < 2) return join(failures_, "");
  return concat(failures_.front(), " (it also failed in ",
                counted(failures_.size() - 1, "other checkout"), ')');
}

}  // namespace layerlint::scan
