#include "explore/init/parts.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "config/glob.h"
#include "explore/init/families.h"
#include "explore/init/yaml_text.h"
#include "support/paths.h"
#include "support/text.h"
#include "targets/ownership.h"

namespace layerlint::explore {
namespace {

/// The parts that fit on a screen. Only a folder with most of the project is split into more.
constexpr std::size_t kFewParts = 40;
constexpr std::size_t kMostParts = 1000;

/// Folders that only hold the real ones.
constexpr std::string_view kContainers[] = {"src",       "source",     "sources", "lib",     "libs",
                                            "libraries", "components", "modules", "packages"};

class Partitioner {
 public:
  Partitioner(const Graph& graph, const Targets& targets, std::vector<FileId> files)
      : graph_(graph), targets_(targets), total_(files.size()) {
    parts_.push_back({.files = std::move(files)});
  }

  std::vector<Part> partition() {
    // Split the largest first, while there is room for its subparts.
    std::vector<Part> open = std::exchange(parts_, {});
    while (!open.empty()) {
      const auto largest =
          std::ranges::max_element(open, {}, [](const Part& part) { return part.files.size(); });
      Part part = std::move(*largest);
      open.erase(largest);
      std::vector<Part> subparts =
          part.kind == Part::Kind::Folder ? subpartsOf(part) : std::vector<Part>();
      if (isWorthSplitting(part, subparts, parts_.size() + open.size() + subparts.size())) {
        open.insert(open.end(), subparts.begin(), subparts.end());
      } else {
        parts_.push_back(std::move(part));
      }
    }
    if (!targets_.all().empty()) splitByTargets();
    if (parts_.size() == 1) splitByBaseNames();
    std::ranges::sort(parts_, {}, [](const Part& part) { return std::tie(part.path, part.kind); });
    return std::move(parts_);
  }

 private:
  /// The name that follows `folder` in a file's path, with its slash if it is a folder's.
  std::string_view nameBelow(const std::string& folder, FileId file) const {
    std::string_view name = graph_.file(file).name;
    for (auto depth = folder.empty() ? 0 : std::ranges::count(folder, '/') + 1; depth > 0;
         --depth) {
      name.remove_prefix(name.find('/') + 1);
    }
    const std::size_t slash = name.find('/');
    return slash == name.npos ? name : name.substr(0, slash + 1);
  }

  /// A name with special characters needs `?` in its glob. Other names that match the glob join its
  /// part.
  static std::vector<Part> partsOf(Part::Kind kind, const std::string& folder,
                                   const std::map<std::string_view, std::vector<FileId>>& byName) {
    std::map<std::string, Glob> odd;
    for (const auto& [name, files] : byName) {
      if (const std::string glob = globForName(name); glob.find('?') != glob.npos) {
        odd.emplace(glob, Glob(glob));
      }
    }
    std::map<std::string, std::vector<FileId>> byGlob;
    for (const auto& entry : byName) {
      const auto alike = std::ranges::find_if(
          odd, [&](const auto& glob) { return glob.second.matches(entry.first); });
      std::vector<FileId>& files =
          byGlob[std::string(alike == odd.end() ? entry.first : alike->first)];
      files.insert(files.end(), entry.second.begin(), entry.second.end());
    }
    std::vector<Part> parts;
    parts.reserve(byGlob.size());
    for (auto& [glob, files] : byGlob) {
      parts.push_back({kind, folder.empty() ? glob : concat(folder, '/', glob), std::move(files)});
    }
    return parts;
  }

  /// Empty if it has no subfolders.
  std::vector<Part> subpartsOf(const Part& folder) const {
    std::map<std::string_view, std::vector<FileId>> subfolders;
    Part loose = {Part::Kind::LooseFiles, folder.path};
    for (const FileId file : folder.files) {
      const std::string_view name = nameBelow(folder.path, file);
      (name.ends_with('/') ? subfolders[name.substr(0, name.size() - 1)] : loose.files)
          .push_back(file);
    }
    std::vector<Part> subparts = partsOf(Part::Kind::Folder, folder.path, subfolders);
    if (!subparts.empty() && !loose.files.empty()) subparts.push_back(std::move(loose));
    return subparts;
  }

  bool isWorthSplitting(const Part& folder, const std::vector<Part>& subparts,
                        std::size_t partsAfter) const {
    if (subparts.empty() || partsAfter > kMostParts) return false;
    if (folder.files.size() * 2 > total_ || holdsPlugIns(folder.path)) return true;
    if (partsAfter > kFewParts) return false;
    const bool hasLooseFiles = subparts.back().kind == Part::Kind::LooseFiles;
    return std::ranges::count(kContainers, lowerCase(fileName(folder.path))) != 0 ||
           (!hasLooseFiles && folder.files.size() * 3 > total_) ||
           std::ranges::count_if(subparts,
                                 [&](const Part& subpart) { return hasLibrary(subpart); }) > 1;
  }

  bool hasLibrary(const Part& part) const {
    return std::ranges::any_of(targets_.all(), [&](const Target& target) {
      return target.kind == Target::Kind::Library &&
             pathFrom(graph_.root, target.folder) == part.path;
    });
  }

  /// A part for each target whose files no larger one has. Libraries come before programs.
  std::vector<Part> disjointTargets(const std::vector<std::uint32_t>& partOf) const {
    const Ownership ownership(targets_, graph_);
    std::set<TargetId> owners;
    for (FileId file = 0; file < partOf.size(); ++file) {
      const std::vector<TargetId>& ids = ownership.of(file).owners;
      if (partOf[file] != kNone) owners.insert(ids.begin(), ids.end());
    }
    if (owners.size() > kMostParts) return {};
    std::vector<std::pair<bool, Part>> candidates;
    for (const TargetId id : owners) {
      const Target& target = targets_.all()[id];
      Part part = {Part::Kind::Target, target.name};
      for (const FileId file : ownership.filesOf(id)) {
        (partOf[file] != kNone ? part.files : part.foreignFiles).push_back(file);
      }
      candidates.emplace_back(target.kind != Target::Kind::Executable, std::move(part));
    }
    std::ranges::stable_sort(candidates, std::greater(), [](const auto& candidate) {
      return std::pair(candidate.first, candidate.second.files.size());
    });
    std::vector<bool> isTaken(partOf.size());
    std::vector<Part> parts;
    for (auto& [isLibrary, part] : candidates) {
      if (std::ranges::any_of(part.files, [&](FileId file) -> bool { return isTaken[file]; }))
        continue;
      for (const FileId file : part.files) isTaken[file] = true;
      parts.push_back(std::move(part));
    }
    return parts;
  }

  /// Folders say more than a target that is nearly the whole project. Plug-ins keep theirs too,
  /// since a capture also covers the next one.
  bool isOwnershipClear(const std::vector<Part>& targets) const {
    std::size_t owned = 0;
    for (const Part& target : targets) {
      if (target.files.size() * 4 > total_ * 3) return false;
      owned += target.files.size();
    }
    return targets.size() <= kFewParts && owned * 10 >= total_ * 9 &&
           std::ranges::none_of(
               parts_, [](const Part& part) { return holdsPlugIns(parentPath(part.path)); });
  }

  /// Keeps the targets that share a large part with others, and have no file outside it.
  void keepThoseInLargeParts(const std::vector<std::uint32_t>& partOf,
                             std::vector<Part>& targets) const {
    std::erase_if(targets, [&](const Part& target) {
      const std::uint32_t part = partOf[target.files.front()];
      return parts_[part].files.size() * 3 <= total_ ||
             std::ranges::any_of(target.files, [&](FileId file) { return partOf[file] != part; });
    });
    std::map<std::uint32_t, std::size_t> counts;
    for (const Part& target : targets) ++counts[partOf[target.files.front()]];
    std::erase_if(targets, [&](const Part& target) {
      const std::size_t count = counts[partOf[target.files.front()]];
      return count < 2 || count > kFewParts;
    });
  }

  void splitByTargets() {
    std::vector<std::uint32_t> partOf(graph_.files().size(), kNone);
    for (std::uint32_t part = 0; part < parts_.size(); ++part) {
      for (const FileId file : parts_[part].files) partOf[file] = part;
    }
    std::vector<Part> targets = disjointTargets(partOf);
    if (!isOwnershipClear(targets)) keepThoseInLargeParts(partOf, targets);
    for (const Part& target : targets) {
      for (const FileId file : target.files) {
        std::vector<std::string>& names = parts_[std::exchange(partOf[file], kNone)].targets;
        if (names.empty() || names.back() != target.path) names.push_back(target.path);
      }
    }
    for (Part& part : parts_) {
      std::erase_if(part.files, [&](FileId file) { return partOf[file] == kNone; });
    }
    std::erase_if(parts_, [](const Part& part) { return part.files.empty(); });
    parts_.insert(parts_.end(), targets.begin(), targets.end());
  }

  void splitByBaseNames() {
    const Part& folder = parts_.front();
    std::map<std::string_view, std::vector<FileId>> byName;
    for (const FileId file : folder.files) {
      const std::string_view name = nameBelow(folder.path, file);
      const std::size_t dot = name.find('.');
      if (name.ends_with('/') || dot == 0 || dot == name.npos) return;
      byName[name.substr(0, dot)].push_back(file);
    }
    if (byName.size() > 1 && byName.size() <= kFewParts) {
      parts_ = partsOf(Part::Kind::Module, folder.path, byName);
    }
  }

  const Graph& graph_;
  const Targets& targets_;
  std::size_t total_;
  std::vector<Part> parts_;
};

}  // namespace

Anatomy anatomyOf(const Graph& graph, const Targets& targets, const VendoredFolders& vendored) {
  std::vector<FileId> files;
  for (FileId file = 0; file < graph.files().size(); ++file) {
    if (graph.file(file).isProject()) files.push_back(file);
  }
  Anatomy anatomy;
  if (files.empty()) return anatomy;
  // If every file has such a name, the names mean nothing.
  const auto take = [&](auto taker) {
    std::vector<FileId> rest = files;
    NamedFiles named = taker(rest);
    if (rest.empty()) return NamedFiles();
    files = std::move(rest);
    return named;
  };
  anatomy.vendored =
      take([&](std::vector<FileId>& rest) { return takeVendored(graph, vendored, rest); });
  anatomy.tests = take([&](std::vector<FileId>& rest) { return takeTests(graph, rest); });
  anatomy.parts = Partitioner(graph, targets, std::move(files)).partition();
  return anatomy;
}

}  // namespace layerlint::explore
