// Only git's plumbing is used, since `git diff` and `git status` may rewrite the index.
#include "git/versions.h"

#include <algorithm>
#include <future>
#include <random>
#include <utility>

#include "support/error.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::git {
namespace {

using SharedRepository = std::shared_ptr<const Repository>;

constexpr std::string_view kNoMode = "000000";
constexpr std::string_view kSymlinkMode = "120000";
constexpr std::string_view kSubmoduleMode = "160000";

/// As git reads a path from a line of input.
std::string quotedForGit(std::string_view path) {
  std::string text = "\"";
  for (const char character : path) {
    if (character == '"' || character == '\\' || character == '\n') text += '\\';
    text += character == '\n' ? 'n' : character;
  }
  return text + '"';
}

bool isCheckout(const std::string& folder) {
  return !readSymlink(folder) && entryExists(joinPath(folder, ".git"));
}

class WorkTreeComparison {
 public:
  WorkTreeComparison(const std::vector<std::string>& buildFolders,
                     std::vector<std::string>& notices)
      : buildFolders_(buildFolders), notices_(notices) {}

  Versions run(const Repository& repository, const std::string& revision) {
    compare(std::make_shared<const Repository>(repository), revision);
    return std::move(versions_);
  }

 private:
  void compare(const SharedRepository& repository, const std::string& revision) {
    auto untracked = std::async(std::launch::async, [&] { return untrackedIn(*repository); });
    std::vector<std::string> arguments = {"diff-files",
                                          "--raw",
                                          "-z",
                                          "--no-abbrev",
                                          "--no-renames",
                                          "--ita-invisible-in-index",
                                          "--ignore-submodules=none"};
    if (revision != kIndex) {
      arguments.front() = "diff-index";
      arguments.insert(arguments.end(), {revision, "--"});
    }
    const std::string output = repository->run(std::move(arguments));
    const std::vector<std::string_view> fields = split(output, '\0');
    std::vector<std::string> unsure;
    for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
      // ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS". NEW_ID is zeros unless the index is up to date.
      const std::vector<std::string_view> words = split(fields[at].substr(1), ' ');
      const std::string path = joinPath(repository->top(), fields[at + 1]);
      if (words.at(4) == "U") {
        throw Error(concat("'", path, "' has a merge conflict; resolve it, and run 'git add'"));
      }
      const std::string oldId(words[2]);
      if (words[0] == kSubmoduleMode) {
        compareSubmodule(*repository, path, oldId);
      } else if (words[0] != kNoMode) {
        addVersion(path, words[0], oldId, repository);
      }
      if (words[1] == kSubmoduleMode) {
        if (words[0] != kSubmoduleMode && isCheckout(path)) {
          const auto added = std::make_shared<const Repository>(path);
          compare(added, added->emptyTree());
        }
      } else if (words[1] != kNoMode && !entryExists(path)) {
        versions_.erase(path);  // A sparse checkout has it on neither side.
      } else if (words[1] != kNoMode) {
        versions_[path].isInWorkTree = true;
        const bool isKnown = words[3].find_first_not_of('0') != npos && words[0] != kNoMode;
        if (!isKnown || words[3] == oldId) unsure.push_back(path);
      }
    }
    for (std::string& path : untracked.get()) {
      versions_[path].isInWorkTree = true;
      unsure.push_back(std::move(path));
    }
    dropEqual(*repository, unsure);
  }

  void addVersion(const std::string& path, std::string_view mode, std::string blob,
                  const SharedRepository& repository) {
    Version& version = versions_[path];
    version.kind = mode == kSymlinkMode ? Version::Kind::Symlink : Version::Kind::File;
    version.blob = std::move(blob);
    version.repository = repository;
  }

  /// For a symlink such as `build` or compile_commands.json, through which commands may find files.
  bool leadsIntoBuild(const std::string& path) const {
    const std::optional<std::string> real = readSymlink(path) ? realPath(path) : std::nullopt;
    return real && std::ranges::any_of(buildFolders_, [&](const std::string& build) {
             return !isWithin(path, build) && (isWithin(*real, build) || isWithin(build, *real));
           });
  }

  std::vector<std::string> untrackedIn(const Repository& repository) const {
    std::vector<std::string> arguments = {"ls-files",           "-z", "--others",
                                          "--exclude-standard", "--", "."};
    for (const std::string& folder : buildFolders_) {
      if (folder == repository.top() || !isWithin(folder, repository.top())) continue;
      arguments.push_back(concat(":(exclude,literal)", pathFrom(repository.top(), folder)));
    }
    const std::string output = repository.run(std::move(arguments));
    std::vector<std::string> paths;
    std::vector<std::string> otherBuilds;
    for (const std::string_view name : split(output, '\0')) {
      // A name with a slash is a repository of its own, which is taken to be the same in the base.
      if (name.ends_with('/') || concat('/', name).find("/CMakeFiles/") != npos) continue;
      if (leadsIntoBuild(joinPath(repository.top(), name))) continue;
      paths.push_back(joinPath(repository.top(), name));
      const std::string folder(parentPath(paths.back()));
      // An in-source build is no folder to leave out.
      if (fileName(name) == "CMakeCache.txt" && !entryExists(folder + "/CMakeLists.txt")) {
        otherBuilds.push_back(folder);
      }
    }
    std::erase_if(paths, [&](const std::string& path) {
      return std::ranges::any_of(otherBuilds,
                                 [&](const std::string& build) { return isWithin(path, build); });
    });
    return paths;
  }

  /// Drops those of the paths where only the time, the permissions or the tracking has changed.
  void dropEqual(const Repository& repository, const std::vector<std::string>& paths) {
    std::vector<Versions::iterator> files;
    std::string names;
    for (const std::string& path : paths) {
      const auto entry = versions_.find(path);
      if (entry == versions_.end() || !entry->second.exists()) continue;
      const std::optional<std::string> target = readSymlink(path);
      if (entry->second.kind == Version::Kind::File && !target && isRegularFile(path)) {
        files.push_back(entry);
        names += quotedForGit(pathFrom(repository.top(), path)) + '\n';
      } else if (entry->second.kind == Version::Kind::Symlink && target &&
                 repository.run({"hash-object", "--stdin"}, *target)
                     .starts_with(entry->second.blob)) {
        versions_.erase(entry);
      }
    }
    if (files.empty()) return;
    const std::string output = repository.run({"hash-object", "--stdin-paths"}, std::move(names));
    const std::vector<std::string_view> ids = split(output, '\n');
    for (std::size_t index = 0; index < files.size(); ++index) {
      if (ids.at(index) == files[index]->second.blob) versions_.erase(files[index]);
    }
  }

  void compareSubmodule(const Repository& parent, const std::string& path,
                        const std::string& commit) {
    const std::string_view name = pathFrom(parent.top(), path);
    if (isCheckout(path)) {
      const auto submodule = std::make_shared<const Repository>(path);
      if (submodule->findCommit(commit).empty()) {
        throw Error(concat("the submodule '", name, "' lacks the base's commit; run \"git -C '",
                           path, "' fetch origin ", commit, '"'));
      }
      return compare(submodule, commit);
    }
    // Git keeps the objects of a submodule that was moved or removed.
    const std::string gitFolder =
        joinPath(parent.top(),
                 firstLineOf(parent.run({"rev-parse", "--git-path", concat("modules/", name)})));
    const auto submodule = std::make_shared<const Repository>(path, gitFolder);
    const bool isOnlyEmptied = listFolder(path).has_value() && listFolder(path)->empty();
    if (isOnlyEmptied || !isFolder(gitFolder) || submodule->findCommit(commit).empty()) {
      notices_.push_back(concat("the base's submodule '", name,
                                "' is not checked out, so the base was scanned without it"));
      return;
    }
    const std::string output = submodule->run({"ls-tree", "-r", "-z", "--full-tree", commit});
    for (const std::string_view line : split(output, '\0')) {
      // "MODE TYPE ID\tNAME"
      const std::size_t tab = line.find('\t');
      const std::vector<std::string_view> words = split(line.substr(0, tab), ' ');
      const std::string file = joinPath(path, line.substr(tab + 1));
      if (words.at(0) == kSubmoduleMode) {
        compareSubmodule(*submodule, file, std::string(words.at(2)));
      } else {
        addVersion(file, words[0], std::string(words.at(2)), submodule);
      }
    }
  }

  const std::vector<std::string>& buildFolders_;
  std::vector<std::string>& notices_;
  Versions versions_;
};

/// Reads the blobs of `versions` at `indexes`, which are all of one repository and one kind.
void readBlobs(std::span<const Versions::value_type* const> versions,
               const std::vector<std::size_t>& indexes, std::vector<std::string>& contents) {
  const Version& first = versions[indexes.front()]->second;
  const bool isFiltered = first.kind == Version::Kind::File;
  std::string request;
  for (const std::size_t index : indexes) {
    const auto& [path, version] = *versions[index];
    // The name only selects attributes, and must fit on a line.
    std::string name(pathFrom(first.repository->top(), path));
    std::ranges::replace(name, '\n', '?');
    request += concat(version.blob, isFiltered ? concat(' ', name) : "", '\n');
  }
  // With filters git gives the size from before them, so a random line has to mark each blob.
  std::random_device random;
  const std::string mark = concat("blob-", random(), '-', random(), '-', random());
  std::vector<std::string> arguments = {"cat-file", "--buffer", "--batch=" + mark};
  if (isFiltered) arguments.emplace_back("--filters");
  const std::string output = first.repository->run(std::move(arguments), std::move(request));
  std::vector<std::string_view> blobs;
  for (std::size_t at = output.find(mark); at != npos;) {
    const std::size_t begin = at + mark.size() + 1;
    at = findBytes(output, mark, begin);
    blobs.push_back(
        std::string_view(output).substr(begin, std::min(at, output.size()) - begin - 1));
  }
  if (blobs.size() != indexes.size()) {
    throw Error(concat("the repository '", first.repository->top(),
                       "' lacks files of the base; run 'git fetch --refetch', or 'git fsck'"));
  }
  for (std::size_t at = 0; at < indexes.size(); ++at) contents[indexes[at]] = blobs[at];
}

}  // namespace

Versions compareWithWorkTree(const Repository& repository, const std::string& revision,
                             const std::vector<std::string>& buildFolders,
                             std::vector<std::string>& notices) {
  return WorkTreeComparison(buildFolders, notices).run(repository, revision);
}

std::vector<std::string> readVersions(std::span<const Versions::value_type* const> versions) {
  std::map<std::pair<const Repository*, Version::Kind>, std::vector<std::size_t>> batches;
  for (std::size_t index = 0; index < versions.size(); ++index) {
    const Version& version = versions[index]->second;
    batches[{version.repository.get(), version.kind}].push_back(index);
  }
  std::vector<std::string> contents(versions.size());
  for (const auto& [kind, indexes] : batches) readBlobs(versions, indexes, contents);
  return contents;
}

}  // namespace layerlint::git
