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

enum class Place : std::uint8_t {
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

struct Doubt {
  FileId copy = kNone;
  FileId original = kNone;
  std::string_view why;
};

class CopyFinder {
 public:
  CopyFinder(const Settings& settings, const ProjectTree& tree, const Graph& graph)
      : settings_(settings), tree_(tree), graph_(graph), originalOf_(graph.files().size(), kNone) {}

  void run() {
    std::vector<FileId> suspects;
    // The graph has the listed files in the tree's order, which saves a search for each.
    auto listed = tree_.files.begin();
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      const File& file = graph_.file(id);
      if (listed != tree_.files.end() && listed->name == file.name) {
        ++listed;
        if (!isInstalled(file)) continue;
      }
      if (!hasText(file) || file.compiled || file.isSkipped) continue;
      const Place place = placeOf(file);
      if (place != Place::Staged && (place != Place::Elsewhere || !file.isRead())) continue;
      suspects.push_back(id);
      originals_.try_emplace(fileName(file.path));
    }
    if (suspects.empty()) return;
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      const File& file = graph_.file(id);
      const auto namesakes =
          file.isProject() ? originals_.find(fileName(file.path)) : originals_.end();
      if (namesakes != originals_.end() && (file.isSkipped || hasText(file)) &&
          placeOf(file) == Place::Sources) {
        namesakes->second.push_back(id);
      }
    }
    std::erase_if(suspects, [&](FileId id) { return matchByText(id); });
    for (const FileId id : suspects) matchByLikeness(id);
  }

  /// A header that a command reads from a folder without sources may be a copy, wherever that is.
  /// Nothing tells it from a header that the project has twice, so it is only named.
  void findAmongSources() {
    std::unordered_set<std::string_view> withSources = {""};
    for (const File& file : graph_.files()) {
      if (file.isProject() && isSourcePath(file.name)) withSources.insert(prefixOf(file));
    }
    std::unordered_map<std::uint64_t, std::vector<FileId>> byText;
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      const File& file = graph_.file(id);
      if (!file.isProject() || file.isSkipped || !hasText(file)) continue;
      // Of two prefixes, one is not the copy's.
      std::vector<FileId>& twins = byText[keyOf(file)];
      if (twins.empty() ||
          (twins.size() == 1 && prefixOf(graph_.file(twins[0])) != prefixOf(file))) {
        if (originalOf_[id] == kNone) twins.push_back(id);
      }
    }
    for (FileId id = 0; id < graph_.files().size(); ++id) {
      const File& copy = graph_.file(id);
      if (!copy.isProject() || !copy.isRead() || copy.isSkipped || !hasText(copy)) continue;
      const std::vector<FileId>& twins = byText.at(keyOf(copy));
      if (twins.size() < 2) continue;
      const std::string_view prefix = prefixOf(copy);
      const FileId twin = twins[prefixOf(graph_.file(twins[0])) == prefix ? 1 : 0];
      const std::string_view other = prefixOf(graph_.file(twin));
      const bool isOriginal =
          isInstallPrefix(fileName(other)) || (prefix == "include" && !withSources.contains(other));
      if (!withSources.contains(prefix) && !isOriginal && placeOf(copy) == Place::Sources &&
          placeOf(graph_.file(twin)) == Place::Sources) {
        doubt(id, twin, "it lies among the project's own files; if it is one, have git ignore it");
      }
    }
  }

  bool foundAny() const { return !folders_.empty(); }
  /// By FileId; kNone for a file that is no certain copy.
  const std::vector<FileId>& originalOf() const { return originalOf_; }
  const std::vector<Doubt>& doubts() const { return doubts_; }

 private:
  /// All empty files are alike, so nothing can be told of them.
  static bool hasText(const File& file) { return file.text != nullptr && file.text->size != 0; }

  static std::uint64_t keyOf(const File& file) {
    return file.text->contentHash ^ hashOf(fileName(file.path));
  }

  bool hasSameText(FileId id, const File& copy) {
    const File& file = graph_.file(id);
    if (!file.isSkipped) return file.text->contentHash == copy.text->contentHash;
    // The scan has not read it. An installed library that is also vendored is worth no word.
    if (placeOf(copy) != Place::Staged) return false;
    const auto [hash, isNew] = skippedHashes_.try_emplace(id);
    if (isNew) hash->second = hashOf(tryReadFile(file.path, kLargestSource).value_or(""));
    return hash->second == copy.text->contentHash;
  }

  Place placeOf(const File& file) const {
    if (file.isProject()) {
      return isInstalled(file) || !tree_.lists(file.path) ? Place::Staged : Place::Sources;
    }
    const std::string_view name = pathFrom(tree_.root, file.path);
    if (name.find("/_deps/") != name.npos) return Place::Foreign;
    const auto holdsIt = [&](const std::string& build) { return isWithin(file.path, build); };
    if (!name.starts_with('/') || std::ranges::any_of(settings_.buildFolders, holdsIt) ||
        isInstalledNearby(file.path)) {
      return Place::Staged;
    }
    const bool isSystems = isWithin(file.path, "/usr") && !isWithin(file.path, "/usr/local");
    return isSystems ? Place::Foreign : Place::Elsewhere;
  }

  /// In the install/ of a workspace that holds the root.
  bool isInstalledNearby(std::string_view path) const {
    const std::size_t at = path.rfind("/install/");
    return at != 0 && at != path.npos && isWithin(tree_.root, path.substr(0, at));
  }

  /// Those of `files` whose paths end most like the copy's.
  std::vector<FileId> nearest(std::vector<FileId> files, const File& copy) const {
    const auto likeness = [&](FileId id) { return sharedEnd(graph_.file(id).name, copy.path); };
    if (files.empty()) return files;
    const std::size_t most = likeness(std::ranges::max(files, {}, likeness));
    std::erase_if(files, [&](FileId id) { return likeness(id) < most; });
    return files;
  }

  /// Whether a header of the same name has the same text.
  bool matchByText(FileId id) {
    const File& copy = graph_.file(id);
    const std::vector<FileId>& namesakes = originals_.at(fileName(copy.path));
    std::vector<FileId> twins = namesakes;
    std::erase_if(twins, [&](FileId other) { return !hasSameText(other, copy); });
    twins = nearest(std::move(twins), copy);
    if (twins.empty()) return false;
    const FileId fittest = nearest(namesakes, copy).front();
    const File& original = graph_.file(twins.front());
    if (sharedEnd(graph_.file(fittest).name, copy.path) > sharedEnd(original.name, copy.path)) {
      doubt(id, fittest, kDiffers);
    } else if (twins.size() > 1) {
      doubt(id, twins.front(), "another header has the same name and text");
    } else if (placeOf(copy) != Place::Staged) {
      doubt(id, twins.front(), "it lies outside the project and its build");
    } else {
      originalOf_[id] = twins.front();
      folders_.emplace(parentPath(copy.path), parentPath(original.path));
    }
    return true;
  }

  /// An outdated copy has its original's guard, its folder's name, or copies of its neighbours.
  void matchByLikeness(FileId id) {
    const File& copy = graph_.file(id);
    std::vector<FileId> likely = originals_.at(fileName(copy.path));
    const auto leadsToOriginal = [&](IncludeId include) {
      return std::ranges::count(likely, graph_.include(include).to) != 0;
    };
    if (std::ranges::any_of(copy.includes, leadsToOriginal)) return;
    const bool isStaged = placeOf(copy) == Place::Staged;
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
    if (!likely.empty()) doubt(id, nearest(std::move(likely), copy).front(), kDiffers);
  }

  void doubt(FileId copy, FileId original, std::string_view why) {
    if (!graph_.file(copy).includedBy.empty() || graph_.file(copy).isRead()) {
      doubts_.push_back({copy, original, why});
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
  std::vector<Doubt> doubts_;
};

void noteDoubts(const Graph& graph, const std::vector<Doubt>& doubts,
                std::vector<std::string>& notices) {
  constexpr std::size_t kMostNamed = 10;
  for (std::size_t index = 0; index < std::min(doubts.size(), kMostNamed); ++index) {
    const File& copy = graph.file(doubts[index].copy);
    notices.push_back(concat(pathFrom(graph.root, copy.path), " looks like a copy of ",
                             graph.file(doubts[index].original).name, ", but ", doubts[index].why));
  }
  if (doubts.empty()) return;
  notices.push_back(
      concat(counted(doubts.size(), "such copy does", "such copies do"),
             " not count as the original, which rules by path then miss; build or install again, "
             "make the copies symlinks, or add ",
             graph.file(doubts.front().copy).name, " and its like to the layers"));
}

}  // namespace

void resolveCopies(const Settings& settings, const ProjectTree& tree, Graph& graph,
                   std::vector<std::string>& notices) {
  CopyFinder finder(settings, tree, graph);
  finder.run();
  finder.findAmongSources();
  noteDoubts(graph, finder.doubts(), notices);
  if (finder.foundAny()) mergeCopies(finder.originalOf(), graph);
}

}  // namespace layerlint::scan
