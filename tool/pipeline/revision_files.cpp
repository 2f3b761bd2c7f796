#include "pipeline/revision_files.h"

#include <utility>
#include <vector>

#include "support/paths.h"

namespace layerlint {

RevisionFiles::RevisionFiles(git::Versions versions) : versions_(std::move(versions)) {
  overlays_.isRevision = !versions_.empty();
  std::vector<const git::Versions::value_type*> symlinks;
  for (const auto& entry : versions_) {
    const auto& [path, version] = entry;
    if (version.kind == git::Version::Kind::Symlink) {
      symlinks.push_back(&entry);
    } else if (version.exists()) {
      overlays_[path];
      unread_.insert(path);
      if (!isRegularFile(path) || realPath(path) != path) {
        overlays_.setEntry(path, FileType::Regular);
      }
    } else {
      overlays_.setEntry(path, FileType::Absent);
    }
  }
  std::vector<std::string> targets = git::readVersions(symlinks);
  for (std::size_t index = 0; index < symlinks.size(); ++index) {
    overlays_.setEntry(symlinks[index]->first, FileType::Symlink, std::move(targets[index]));
  }
}

bool RevisionFiles::read(const std::function<bool(const std::string& path)>& isWanted) {
  std::vector<const git::Versions::value_type*> wanted;
  for (const std::string& path : unread_) {
    if (isWanted(path)) wanted.push_back(&*versions_.find(path));
  }
  std::vector<std::string> contents = git::readVersions(wanted);
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    overlays_[wanted[index]->first] = std::move(contents[index]);
    unread_.erase(wanted[index]->first);
  }
  return !wanted.empty();
}

}  // namespace layerlint
