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

/// The targets that have to do with a folder.
struct Claims {
  TargetSet residents;  ///< They have sources in this very folder.
  TargetSet exporters;  ///< They give it to their users as an include folder.
  TargetSet declarers;  ///< Libraries whose CMakeLists.txt is in it.
  TargetSet libraries;  ///< Libraries with sources in it or below it.
  TargetSet listers;    ///< They list headers in it, so one that they leave out is hardly theirs.
  /// Interface libraries that are made in it and list nothing. Any header here may be theirs.
  TargetSet unspecified;
};

/// What the folders around a file say of it.
struct FolderVerdict {
  TargetSet claimants;
  TargetSet exporters;
  bool certain = false;
};

class Surveyor {
 public:
  Surveyor(const Targets& targets, const Graph& graph)
      : targets_(targets.all()), graph_(graph), listers_(graph.files().size()) {
    for (TargetId id = 0; id < targets_.size(); ++id) stakeClaims(id);
  }

  FileOwners ownersOf(FileId id) {
    const File& file = graph_.file(id);
    FileOwners result{.owners = listers_[id], .listed = !listers_[id].empty()};
    if (result.listed && isSource(file)) {
      result.providers = result.owners;
      result.certain = true;
      return result;
    }
    const FolderVerdict& folder = verdictOn(parentPath(file.path));
    addImplementers(file, folder, result);
    result.certain = !result.owners.empty();
    if (hasLibrary(result.owners)) {
      // A library's headers are often offered through an interface library too.
      for (const TargetId exporter : folder.exporters) {
        if (targets_[exporter].kind == Target::Kind::Interface) add(result.providers, exporter);
      }
    } else {
      // Programs list the headers of others, for the sake of IDEs.
      const TargetSet named = result.owners;
      addAll(result.providers, folder.claimants);
      if (result.owners.empty() || folder.certain) addAll(result.owners, folder.claimants);
      result.certain =
          folder.certain || std::ranges::find_first_of(named, folder.claimants) != named.end();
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

  void stakeClaims(TargetId id) {
    const Target& target = targets_[id];
    std::string_view lastFolder;
    for (const std::string& path : target.files) {
      const FileId file = graph_.findPath(path);
      if (file == kNone || !graph_.file(file).isProject()) continue;
      add(listers_[file], id);
      std::string_view folder = parentPath(path);
      if (!isSource(graph_.file(file))) {
        add(claims_[folder].listers, id);
        continue;
      }
      if (std::exchange(lastFolder, folder) == folder) continue;
      add(claims_[folder].residents, id);
      if (!isLibrary(id)) continue;
      for (; isBelowRoot(folder); folder = parentPath(folder)) add(claims_[folder].libraries, id);
      add(claims_[graph_.root].libraries, id);
    }
    for (const std::string& folder : target.exportedFolders) add(claims_[folder].exporters, id);
    if (target.kind == Target::Kind::Library && isBelowRoot(target.folder)) {
      add(claims_[target.folder].declarers, id);
    }
    const auto offersItsFolder = [&](const std::string& folder) {
      return isWithin(target.folder, folder);
    };
    if (target.kind == Target::Kind::Interface && target.files.empty() &&
        std::ranges::any_of(target.exportedFolders, offersItsFolder)) {
      add(claims_[target.folder].unspecified, id);
    }
  }

  /// The nearest folder that has claimants decides.
  const FolderVerdict& verdictOn(std::string_view start) {
    const auto [entry, isNew] = verdicts_.try_emplace(start);
    FolderVerdict& verdict = entry->second;
    for (std::string_view folder = start; isNew; folder = parentPath(folder)) {
      if (const auto found = claims_.find(folder); found != claims_.end()) {
        const Claims& claims = found->second;
        if (verdict.claimants.empty())
          verdict = weigh(claims, folder == start, isBelowRoot(folder));
        if (isBelowRoot(folder) && !std::ranges::includes(verdict.claimants, claims.unspecified)) {
          verdict.certain = false;
        }
      }
      if (!isBelowRoot(folder)) break;
    }
    return verdict;
  }

  FolderVerdict weigh(const Claims& claims, bool holdsTheFile, bool belowRoot) const {
    FolderVerdict verdict{.claimants = claims.exporters, .exporters = claims.exporters};
    if (holdsTheFile || belowRoot) addAll(verdict.claimants, claims.residents);
    if (verdict.claimants.empty()) verdict.claimants = claims.declarers;
    // A folder such as src/, with other libraries in it, is nobody's in particular.
    const bool exclusive = belowRoot && std::ranges::includes(verdict.claimants, claims.libraries);
    verdict.certain = (exclusive && hasLibrary(verdict.claimants)) ||
                      (holdsTheFile && belowRoot && hasLibrary(claims.residents));
    if (!claims.residents.empty() && std::ranges::includes(claims.listers, verdict.claimants)) {
      verdict.certain = false;
    }
    return verdict;
  }

  /// The targets whose x.cpp includes this x.h.
  void addImplementers(const File& header, const FolderVerdict& folder, FileOwners& result) const {
    const std::string_view stem = stemOf(header.path);
    TargetSet distant;
    for (const IncludeId include : header.includedBy) {
      const FileId id = graph_.include(include).from;
      const File& source = graph_.file(id);
      if (listers_[id].empty() || stemOf(source.path) != stem || !isSource(source)) continue;
      const bool beside = parentPath(source.path) == parentPath(header.path);
      for (const TargetId target : listers_[id]) {
        const bool owns =
            beside || (isLibrary(target) && std::ranges::binary_search(folder.claimants, target));
        add(owns ? result.owners : distant, target);
      }
    }
    // From another folder the likeness of names may be chance, or a test's.
    if (!result.owners.empty()) return;
    for (const TargetId target : distant) {
      if (isLibrary(target))
        add(folder.claimants.empty() ? result.owners : result.providers, target);
    }
  }

  const std::vector<Target>& targets_;
  const Graph& graph_;
  std::vector<TargetSet> listers_;  ///< By FileId.
  std::unordered_map<std::string_view, Claims> claims_;
  std::unordered_map<std::string_view, FolderVerdict> verdicts_;
};

}  // namespace

Ownership::Ownership(const Targets& targets, const Graph& graph) : files_(graph.files().size()) {
  Surveyor surveyor(targets, graph);
  for (FileId id = 0; id < files_.size(); ++id) {
    if (graph.file(id).isProject()) files_[id] = surveyor.ownersOf(id);
  }
}

}  // namespace layerlint
