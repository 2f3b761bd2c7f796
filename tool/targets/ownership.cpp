#include "targets/ownership.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "support/paths.h"

namespace layerlint {
namespace {

using TargetSet = std::vector<TargetId>;  // Sorted.

void add(TargetSet& set, TargetId target) {
  const auto place = std::ranges::lower_bound(set, target);
  if (place == set.end() || *place != target) set.insert(place, target);
}

void addAll(TargetSet& set, const TargetSet& others) {
  for (const TargetId target : others) add(set, target);
}

std::string_view stemOf(std::string_view path) {
  const std::string_view name = fileName(path);
  return name.substr(0, name.find('.'));
}

/// The targets related to one folder, by kind of relation.
struct FolderTargets {
  TargetSet withSources;   ///< Targets with sources directly in the folder.
  TargetSet exporters;     ///< Targets that export the folder as an include folder.
  TargetSet declaredHere;  ///< Libraries whose CMakeLists.txt is in the folder.
  TargetSet libraries;     ///< Libraries with sources in or below the folder.
  TargetSet withHeaders;   ///< Targets that list headers here, so hardly own unlisted ones.
  /// Interface libraries declared in the folder that list no files. They may own any header here.
  TargetSet withoutFiles;
};

/// The ownership that a file's enclosing folders imply.
struct FolderOwners {
  TargetSet candidates;
  TargetSet exporters;
  bool certain = false;
};

class OwnerInference {
 public:
  OwnerInference(const Targets& targets, const Graph& graph)
      : targets_(targets.all()), graph_(graph), listingTargets_(graph.files().size()) {
    for (TargetId id = 0; id < targets_.size(); ++id) indexTarget(id);
  }

  FileOwners ownersOf(FileId id) {
    const File& file = graph_.file(id);
    FileOwners result{.owners = listingTargets_[id], .listed = !listingTargets_[id].empty()};
    if (result.listed && isSource(file)) {
      result.providers = result.owners;
      result.certain = true;
      return result;
    }
    const FolderOwners& folder = ownersOfFolder(parentPath(file.path));
    addImplementers(file, folder, result);
    result.certain = !result.owners.empty();
    if (hasLibrary(result.owners)) {
      // A library's headers are often offered through an interface library too.
      for (const TargetId exporter : folder.exporters) {
        if (targets_[exporter].kind == Target::Kind::Interface) add(result.providers, exporter);
      }
    } else {
      // Executables often list other targets' headers, for the sake of IDEs.
      const TargetSet named = result.owners;
      addAll(result.providers, folder.candidates);
      if (result.owners.empty() || folder.certain) addAll(result.owners, folder.candidates);
      result.certain =
          folder.certain || std::ranges::find_first_of(named, folder.candidates) != named.end();
    }
    addAll(result.providers, result.owners);
    return result;
  }

 private:
  static bool isSource(const File& file) { return file.compiled || isSourcePath(file.path); }

  bool isLibrary(TargetId id) const { return targets_[id].kind != Target::Kind::Executable; }

  bool hasLibrary(const TargetSet& set) const {
    return std::ranges::any_of(set, [&](TargetId id) { return isLibrary(id); });
  }

  bool isBelowRoot(std::string_view folder) const {
    return folder.size() > graph_.root.size() && isWithin(folder, graph_.root);
  }

  void indexTarget(TargetId id) {
    const Target& target = targets_[id];
    std::string_view lastFolder;
    for (const std::string& path : target.files) {
      const FileId file = graph_.findPath(path);
      if (file == kNone || !graph_.file(file).isProject()) continue;
      add(listingTargets_[file], id);
      std::string_view folder = parentPath(path);
      if (!isSource(graph_.file(file))) {
        add(folderTargets_[folder].withHeaders, id);
        continue;
      }
      if (std::exchange(lastFolder, folder) == folder) continue;
      add(folderTargets_[folder].withSources, id);
      if (!isLibrary(id)) continue;
      for (; isBelowRoot(folder); folder = parentPath(folder))
        add(folderTargets_[folder].libraries, id);
      add(folderTargets_[graph_.root].libraries, id);
    }
    for (const std::string& folder : target.exportedFolders)
      add(folderTargets_[folder].exporters, id);
    if (target.kind == Target::Kind::Library && isBelowRoot(target.folder)) {
      add(folderTargets_[target.folder].declaredHere, id);
    }
    const auto exportsOwnFolder = [&](const std::string& folder) {
      return isWithin(target.folder, folder);
    };
    if (target.kind == Target::Kind::Interface && target.files.empty() &&
        std::ranges::any_of(target.exportedFolders, exportsOwnFolder)) {
      add(folderTargets_[target.folder].withoutFiles, id);
    }
  }

  /// The nearest enclosing folder that has candidates decides.
  const FolderOwners& ownersOfFolder(std::string_view start) {
    const auto [entry, isNew] = folderOwners_.try_emplace(start);
    FolderOwners& owners = entry->second;
    for (std::string_view folder = start; isNew; folder = parentPath(folder)) {
      if (const auto found = folderTargets_.find(folder); found != folderTargets_.end()) {
        const FolderTargets& related = found->second;
        if (owners.candidates.empty())
          owners = inferOwners(related, folder == start, isBelowRoot(folder));
        if (isBelowRoot(folder) &&
            !std::ranges::includes(owners.candidates, related.withoutFiles)) {
          owners.certain = false;
        }
      }
      if (!isBelowRoot(folder)) break;
    }
    return owners;
  }

  FolderOwners inferOwners(const FolderTargets& related, bool isParentOfFile,
                           bool belowRoot) const {
    FolderOwners owners{.candidates = related.exporters, .exporters = related.exporters};
    if (isParentOfFile || belowRoot) addAll(owners.candidates, related.withSources);
    if (owners.candidates.empty()) owners.candidates = related.declaredHere;
    // A folder that also contains other libraries, such as src/, implies no certain owner.
    const bool exclusive = belowRoot && std::ranges::includes(owners.candidates, related.libraries);
    owners.certain = (exclusive && hasLibrary(owners.candidates)) ||
                     (isParentOfFile && belowRoot && hasLibrary(related.withSources));
    if (!related.withSources.empty() &&
        std::ranges::includes(related.withHeaders, owners.candidates)) {
      owners.certain = false;
    }
    return owners;
  }

  /// The targets whose x.cpp includes this x.h.
  void addImplementers(const File& header, const FolderOwners& folder, FileOwners& result) const {
    const std::string_view stem = stemOf(header.path);
    TargetSet distant;
    for (const IncludeId include : header.includedBy) {
      const FileId id = graph_.include(include).from;
      const File& source = graph_.file(id);
      if (listingTargets_[id].empty() || stemOf(source.path) != stem || !isSource(source)) continue;
      const bool beside = parentPath(source.path) == parentPath(header.path);
      for (const TargetId target : listingTargets_[id]) {
        const bool owns =
            beside || (isLibrary(target) && std::ranges::binary_search(folder.candidates, target));
        add(owns ? result.owners : distant, target);
      }
    }
    // In another folder, a source with the same stem may be a coincidence, or a test.
    if (!result.owners.empty()) return;
    for (const TargetId target : distant) {
      if (isLibrary(target))
        add(folder.candidates.empty() ? result.owners : result.providers, target);
    }
  }

  const std::vector<Target>& targets_;
  const Graph& graph_;
  std::vector<TargetSet> listingTargets_;  ///< By FileId.
  std::unordered_map<std::string_view, FolderTargets> folderTargets_;
  std::unordered_map<std::string_view, FolderOwners> folderOwners_;
};

}  // namespace

Ownership::Ownership(const Targets& targets, const Graph& graph) : files_(graph.files().size()) {
  OwnerInference inference(targets, graph);
  for (FileId id = 0; id < files_.size(); ++id) {
    if (graph.file(id).isProject()) files_[id] = inference.ownersOf(id);
  }
}

}  // namespace layerlint
