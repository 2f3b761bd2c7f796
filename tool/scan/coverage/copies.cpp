#include "scan/coverage/copies.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "graph/merge_copies.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint::scan {
namespace {

enum class Origin : std::uint8_t {
  Sources,    ///< Where an original lies.
  Staged,     ///< Where a build or an installation of this project puts copies.
  Elsewhere,  ///< Outside the root, and perhaps an installation of this project.
  Foreign,    ///< Among the system's headers, or fetched ones.
};

/// How many names two paths have in common at their ends.
std::size_t sharedEnd(std::string_view one, std::string_view other) {
  std::size_t count = 0;
  for (; one.size() > 1 && other.size() > 1 && fileName(one) == fileName(other); ++count) {
    one = parentPath(one);
    other = parentPath(other);
  }
  return count;
}

bool isInstallPrefix(std::string_view folder) {
  constexpr std::string_view kNames[] = {"install", "_install", "dist", "stage", "staging"};
  return std::ranges::find(kNames, folder) != std::end(kNames);
}

/// Empty for a file in the root.
std::string_view topFolderOf(std::string_view name) {
  const std::size_t slash = name.find('/');
  return name.substr(0, slash == name.npos ? 0 : slash);
}

bool isInstalled(const File& file) {
  return isInstallPrefix(topFolderOf(file.name)) &&
         (file.name.find("/include/") != std::string::npos ||
          file.name.find("/inc/") != std::string::npos);
}

/// The folder above the file that is named like an install prefix, or else its top folder.
std::string_view prefixOf(const File& file) {
  for (std::string_view folder = file.name; folder.find('/') != folder.npos;) {
    folder = parentPath(folder);
    if (isInstallPrefix(fileName(folder))) return folder;
  }
  return topFolderOf(file.name);
}

/// The files whose content hash occurs more than once, in order.
std::vector<FileId> withRepeatedText(std::vector<std::pair<std::uint64_t, FileId>> texts) {
  std::ranges::sort(texts);
  std::vector<FileId> files;
  for (std::size_t at = 0; at < texts.size(); ++at) {
    const auto& [hash, id] = texts[at];
    if ((at != 0 && texts[at - 1].first == hash) ||
        (at + 1 != texts.size() && texts[at + 1].first == hash)) {
      files.push_back(id);
    }
  }
  std::ranges::sort(files);
  return files;
}

struct PossibleCopy {
  FileId copy = kNone;
  FileId original = kNone;
  std::string_view why;
};

class CopyFinder {
 public:
  CopyFinder(const Settings& settings, const ProjectTree& tree, const Graph& graph)
      : settings_(settings), tree_(tree), graph_(graph), originalOf_(graph.files().size(), kNone) {}

  void run() {
    std::vector<FileId> candidates;
    // The graph has the listed files in the tree's order, which saves a search for each.
    auto listed = tree_.files.begin();
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      const File& file = graph_.file(id);
      if (listed != tree_.files.end() && listed->name == file.name) {
        ++listed;
        if (!isInstalled(file)) continue;
      }
      if (!hasText(file) || file.compiled || file.isSkipped) continue;
      const Origin origin = originOf(file);
      if (origin != Origin::Staged && (origin != Origin::Elsewhere || !file.isRead())) continue;
      candidates.push_back(id);
      originals_.try_emplace(fileName(file.path));
    }
    if (candidates.empty()) return;
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      const File& file = graph_.file(id);
      const auto sameName =
          file.isProject() ? originals_.find(fileName(file.path)) : originals_.end();
      if (sameName != originals_.end() && (file.isSkipped || hasText(file)) &&
          originOf(file) == Origin::Sources) {
        sameName->second.push_back(id);
      }
    }
    std::erase_if(candidates, [&](FileId id) { return matchByText(id); });
    for (const FileId id : candidates) matchByHeuristics(id);
  }

  /// A header that is read from a folder without sources may be a copy, wherever the folder lies.
  /// It cannot be told from a header that the project has twice, so it gets a notice and is not
  /// merged.
  void findAmongSources() {
    std::unordered_set<std::string_view> withSources = {""};
    std::string_view lastFolder;  // Files come sorted, so most sources can be passed over.
    std::vector<std::pair<std::uint64_t, FileId>> texts;
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      const File& file = graph_.file(id);
      if (!file.isProject()) continue;
      if (!file.isSkipped && hasText(file)) texts.emplace_back(file.text->contentHash, id);
      const std::string_view folder = parentPath(file.name);
      if (folder == lastFolder || !isSourcePath(file.name)) continue;
      lastFolder = folder;
      withSources.insert(prefixOf(file));
    }
    const std::vector<FileId> repeated = withRepeatedText(std::move(texts));
    std::unordered_map<std::uint64_t, std::vector<FileId>> byText;
    for (const FileId id : repeated) {
      const File& file = graph_.file(id);
      // Two files with different prefixes are enough: one of them lies outside the copy's prefix.
      std::vector<FileId>& sameText = byText[keyOf(file)];
      if (sameText.empty() ||
          (sameText.size() == 1 && prefixOf(graph_.file(sameText[0])) != prefixOf(file))) {
        if (originalOf_[id] == kNone) sameText.push_back(id);
      }
    }
    for (const FileId id : repeated) {
      const File& copy = graph_.file(id);
      if (!copy.isRead()) continue;
      const std::vector<FileId>& sameText = byText.at(keyOf(copy));
      if (sameText.size() < 2) continue;
      const std::string_view prefix = prefixOf(copy);
      const FileId match = sameText[prefixOf(graph_.file(sameText[0])) == prefix ? 1 : 0];
      const std::string_view other = prefixOf(graph_.file(match));
      const bool isOriginal =
          isInstallPrefix(fileName(other)) || (prefix == "include" && !withSources.contains(other));
      if (!withSources.contains(prefix) && !isOriginal && originOf(copy) == Origin::Sources &&
          originOf(graph_.file(match)) == Origin::Sources) {
        addPossibleCopy(id, match,
                        "it lies among the project's own files; if it is one, have git ignore it");
      }
    }
  }

  bool foundAny() const { return !folders_.empty(); }
  /// By FileId; kNone for a file that is no certain copy.
  const std::vector<FileId>& originalOf() const { return originalOf_; }
  const std::vector<PossibleCopy>& possibleCopies() const { return possibleCopies_; }

 private:
  /// Empty files all have the same text, so they are never matched.
  static bool hasText(const File& file) { return file.text != nullptr && file.text->size != 0; }

  static std::uint64_t keyOf(const File& file) {
    return file.text->contentHash ^ hashOf(fileName(file.path));
  }

  bool hasSameText(FileId id, const File& copy) {
    const File& file = graph_.file(id);
    if (!file.isSkipped) return file.text->contentHash == copy.text->contentHash;
    // The scan has not read a skipped file. A vendored library that is also installed needs no
    // notice.
    if (originOf(copy) != Origin::Staged) return false;
    const auto [hash, isNew] = skippedHashes_.try_emplace(id);
    if (isNew) hash->second = hashOf(tryReadFile(file.path, kLargestSource).value_or(""));
    return hash->second == copy.text->contentHash;
  }

  Origin originOf(const File& file) const {
    if (file.isProject()) {
      return isInstalled(file) || !tree_.lists(file.path) ? Origin::Staged : Origin::Sources;
    }
    const std::string_view name = pathFrom(tree_.root, file.path);
    if (name.find("/_deps/") != name.npos) return Origin::Foreign;
    const auto holdsIt = [&](const std::string& build) { return isWithin(file.path, build); };
    if (!name.starts_with('/') || std::ranges::any_of(settings_.buildFolders, holdsIt) ||
        isInstalledNearby(file.path)) {
      return Origin::Staged;
    }
    const bool isSystems = isWithin(file.path, "/usr") && !isWithin(file.path, "/usr/local");
    return isSystems ? Origin::Foreign : Origin::Elsewhere;
  }

  /// In the install/ of a workspace that holds the root.
  bool isInstalledNearby(std::string_view path) const {
    const std::size_t at = path.rfind("/install/");
    return at != 0 && at != path.npos && isWithin(tree_.root, path.substr(0, at));
  }

  /// Those of `files` whose paths end most like the copy's.
  std::vector<FileId> nearest(std::vector<FileId> files, const File& copy) const {
    const auto similarity = [&](FileId id) { return sharedEnd(graph_.file(id).name, copy.path); };
    if (files.empty()) return files;
    const std::size_t most = similarity(std::ranges::max(files, {}, similarity));
    std::erase_if(files, [&](FileId id) { return similarity(id) < most; });
    return files;
  }

  /// Whether a header of the same name has the same text.
  bool matchByText(FileId id) {
    const File& copy = graph_.file(id);
    const std::vector<FileId>& sameName = originals_.at(fileName(copy.path));
    std::vector<FileId> sameText = sameName;
    std::erase_if(sameText, [&](FileId other) { return !hasSameText(other, copy); });
    sameText = nearest(std::move(sameText), copy);
    if (sameText.empty()) return false;
    const FileId closest = nearest(sameName, copy).front();
    const File& original = graph_.file(sameText.front());
    if (sharedEnd(graph_.file(closest).name, copy.path) > sharedEnd(original.name, copy.path)) {
      addPossibleCopy(id, closest, kDiffers);
    } else if (sameText.size() > 1) {
      addPossibleCopy(id, sameText.front(), "another header has the same name and text");
    } else if (originOf(copy) != Origin::Staged) {
      addPossibleCopy(id, sameText.front(), "it lies outside the project and its build");
    } else {
      originalOf_[id] = sameText.front();
      folders_.emplace(parentPath(copy.path), parentPath(original.path));
    }
    return true;
  }

  /// An outdated copy has its original's guard, its folder's name, or copies of its neighbours.
  void matchByHeuristics(FileId id) {
    const File& copy = graph_.file(id);
    std::vector<FileId> likely = originals_.at(fileName(copy.path));
    const auto leadsToOriginal = [&](IncludeId include) {
      return std::ranges::count(likely, graph_.include(include).to) != 0;
    };
    if (std::ranges::any_of(copy.includes, leadsToOriginal)) return;
    const bool isStaged = originOf(copy) == Origin::Staged;
    std::erase_if(likely, [&](FileId other) {
      const File& original = graph_.file(other);
      const bool sharesGuard =
          !copy.text->guard.empty() && copy.text->guard == original.text->guard;
      const bool sharesFolder =
          sharedEnd(original.name, copy.path) > 1 && fileName(parentPath(copy.path)) != "include";
      // Far from the project, one sign alone is more likely another library's header.
      if (!isStaged)
        return original.isSkipped || !sharesFolder || copy.text->guard != original.text->guard;
      return !sharesGuard && !sharesFolder &&
             !folders_.contains({parentPath(copy.path), parentPath(original.path)});
    });
    if (!likely.empty()) addPossibleCopy(id, nearest(std::move(likely), copy).front(), kDiffers);
  }

  void addPossibleCopy(FileId copy, FileId original, std::string_view why) {
    if (!graph_.file(copy).includedBy.empty() || graph_.file(copy).isRead()) {
      possibleCopies_.push_back({copy, original, why});
    }
  }

  static constexpr std::string_view kDiffers = "its text differs, so it may be out of date";

  const Settings& settings_;
  const ProjectTree& tree_;
  const Graph& graph_;
  std::unordered_map<std::string_view, std::vector<FileId>> originals_;  ///< By file name.
  /// The folder of each certain copy, with that of its original.
  std::set<std::pair<std::string_view, std::string_view>> folders_;
  std::unordered_map<FileId, std::uint64_t> skippedHashes_;
  std::vector<FileId> originalOf_;
  std::vector<PossibleCopy> possibleCopies_;
};

void notePossibleCopies(const Graph& graph, const std::vector<PossibleCopy>& possibleCopies,
                        std::vector<std::string>& notices) {
  constexpr std::size_t kMostNamed = 10;
  for (std::size_t index = 0; index < std::min(possibleCopies.size(), kMostNamed); ++index) {
    const File& copy = graph.file(possibleCopies[index].copy);
    notices.push_back(concat(pathFrom(graph.root, copy.path), " looks like a copy of ",
                             graph.file(possibleCopies[index].original).name, ", but ",
                             possibleCopies[index].why));
  }
  if (possibleCopies.empty()) return;
  notices.push_back(
      concat(counted(possibleCopies.size(), "such copy does", "such copies do"),
             " not count as the original, which rules by path then miss; build or install again, "
             "make the copies symlinks, or add ",
             graph.file(possibleCopies.front().copy).name, " and its like to the layers"));
}

}  // namespace

void resolveCopies(const Settings& settings, const ProjectTree& tree, Graph& graph,
                   std::vector<std::string>& notices) {
  CopyFinder finder(settings, tree, graph);
  finder.run();
  finder.findAmongSources();
  notePossibleCopies(graph, finder.possibleCopies(), notices);
  if (finder.foundAny()) mergeCopies(finder.originalOf(), graph);
}

}  // namespace layerlint::scan
