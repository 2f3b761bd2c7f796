#include "targets/folder_claims.h"

#include <algorithm>
#include <iterator>

#include "support/paths.h"

namespace layerlint {

FolderClaims::FolderClaims(const Targets& targets, std::string_view root)
    : targets_(targets.all()), root_(root), closure_(targets), sourceFolders_(targets_.size()) {}

bool FolderClaims::isBelowRoot(std::string_view folder) const {
  return folder.size() > root_.size() && isWithin(folder, root_);
}

void FolderClaims::noteFile(std::string_view path, bool isSource, const FileOwners& file) {
  const std::string_view parent = parentPath(path);
  Folder& own = folders_[parent];
  TargetSet libraries;
  for (const TargetId id : file.owners) {
    if (!isProgram(id)) libraries.push_back(id);
    if (isSource) {
      addTarget(own.withSources, id);
      std::string_view& common = sourceFolders_[id];
      if (common.empty()) common = parent;
      while (!isWithin(parent, common)) common = parentPath(common);
    } else if (!isProgram(id)) {
      addTarget(own.withHeaders, id);
      if (file.evidence == FileOwners::Evidence::Listed) addTarget(own.listers, id);
    }
  }
  for (std::string_view name = parent;; name = parentPath(name)) {
    Folder& folder = folders_[name];
    // What a folder has, those around it have too.
    if (folder.hasBuiltFiles && std::ranges::includes(folder.libraries, libraries)) return;
    folder.hasBuiltFiles = true;
    addTargets(folder.libraries, libraries);
    if (!isBelowRoot(name)) return;
  }
}

void FolderClaims::noteUnbuiltFile(std::string_view path) {
  for (std::string_view name = parentPath(path); isBelowRoot(name); name = parentPath(name)) {
    folders_[name].hasUnbuiltFiles = true;
  }
}

void FolderClaims::addHomes(TargetId id) {
  const Target& target = targets_[id];
  const bool hasSources = !sourceFolders_[id].empty();
  // A library made of object libraries alone is only another name for them.
  const TargetSet self = {id};
  const TargetSet& members = !hasSources && !target.parts.empty() ? target.parts : self;
  if (hasSources) addTarget(folders_[sourceFolders_[id]].atHome, id);
  if (target.kind != Target::Kind::Interface) addTargets(folders_[target.folder].atHome, members);
  bool exportsOwnFolder = false;
  for (const std::string& folder : target.exportedFolders) {
    addTargets(folders_[folder].exporters, members);
    exportsOwnFolder |= isWithin(target.folder, folder);
  }
  if (target.kind == Target::Kind::Interface && target.files.empty() && exportsOwnFolder) {
    addTarget(folders_[target.folder].withoutFiles, id);
  }
}

bool FolderClaims::areVariants(const TargetSet& set) {
  const auto isVariantOf = [&](TargetId one, TargetId other) {
    return std::ranges::binary_search(closure_.variantsOf(other), one);
  };
  return !set.empty() && std::all_of(set.begin() + 1, set.end(), [&](TargetId other) {
    return isVariantOf(other, set.front()) && isVariantOf(set.front(), other);
  });
}

const FolderClaims::Verdict& FolderClaims::verdictOn(std::string_view folder) {
  for (TargetId id = 0; verdicts_.empty() && id < targets_.size(); ++id) addHomes(id);
  const auto known = verdicts_.find(folder);
  if (known != verdicts_.end()) return known->second;
  return verdicts_.emplace(folder, judge(folder)).first->second;
}

FolderClaims::Verdict FolderClaims::judge(std::string_view start) {
  Verdict verdict;
  Claims claims;
  TargetSet atHome;
  for (verdict.home = start;; verdict.home = parentPath(verdict.home)) {
    const Folder& folder = folders_[verdict.home];
    // The root holds everything, so only exporting it makes it a home.
    const bool isRoot = !isBelowRoot(verdict.home);
    if (!isRoot || verdict.home == start) {
      addTargets(claims.targets, folder.withSources);
      addTargets(claims.targets, folder.withHeaders);
    }
    atHome = folder.exporters;
    if (!isRoot) addTargets(atHome, folder.atHome);
    if (isRoot || !atHome.empty()) break;
    claims.isContested |= folder.hasUnbuiltFiles && !folder.hasBuiltFiles;
  }
  const Folder& home = folders_[verdict.home];
  addTargets(claims.targets, atHome);
  if (!claims.targets.empty()) addTargets(claims.targets, home.libraries);
  for (std::string_view name = start; isBelowRoot(name); name = parentPath(name)) {
    addTargets(claims.targets, folders_[name].withoutFiles);
  }
  claims.isUnanimous = areVariants(claims.targets);

  const Folder& own = folders_[start];
  std::ranges::copy_if(own.withSources, std::back_inserter(verdict.programs),
                       [&](TargetId id) { return isProgram(id); });
  std::ranges::copy_if(home.exporters, std::back_inserter(verdict.exporters),
                       [&](TargetId id) { return targets_[id].kind == Target::Kind::Interface; });
  TargetSet libraries = claims.targets;
  verdict.hasPrograms = std::erase_if(libraries, [&](TargetId id) { return isProgram(id); }) != 0;
  const auto hasAny = [&](const TargetSet& set) {
    return std::ranges::find_first_of(set, libraries) != set.end();
  };
  if (isBelowRoot(verdict.home) && !claims.isContested && areVariants(libraries) &&
      hasAny(atHome) && (own.withSources.empty() || !hasAny(own.listers))) {
    verdict.owners = std::move(libraries);
  }
  verdict.claims = std::make_shared<const Claims>(std::move(claims));
  return verdict;
}

}  // namespace layerlint
