#include "scan/disk_changes.h"

#include <algorithm>
#include <iterator>

#include "support/parallel.h"
#include "support/paths.h"

namespace layerlint::scan {
namespace {

/// Whether a name that some include asks for has come or gone.
bool relist(FolderRecord& folder, const std::vector<std::uint64_t>& askedNames) {
  const std::vector<FolderRecord::Entry> before = std::move(folder.entries);
  const bool wasListable = folder.isListable;
  folder.list();
  std::vector<FolderRecord::Entry> different;
  std::ranges::set_symmetric_difference(before, folder.entries, std::back_inserter(different));
  return wasListable != folder.isListable ||
         std::ranges::any_of(different, [&](const FolderRecord::Entry& entry) {
           return std::ranges::binary_search(askedNames, entry.name.folded);
         });
}

FileStamp currentStamp(const std::string& path, const ProjectTree& tree) {
  const std::string_view name = pathFrom(tree.root, path);
  if (name.size() == path.size()) return stampOf(path);
  const auto entry = std::ranges::lower_bound(tree.files, name, {}, &Survey::Entry::name);
  return entry != tree.files.end() && entry->name == name ? entry->stamp : stampOf(path);
}

}  // namespace

DiskChanges refresh(DiskRecord& record, const ProjectTree& tree, const Overlays& overlays,
                    Names& names, unsigned jobs) {
  DiskChanges changes;
  for (const Resolution& resolution : record.resolutions) {
    changes.lookUpsChanged |= Resolution::of(resolution.path) != resolution;
  }
  for (const auto& folder : record.folders) {
    if (!folder->isListed || (folder->isSettled && stampOf(folder->path) == folder->stamp))
      continue;
    // A new stamp alone is not worth a new cache: build folders change all the time.
    changes.lookUpsChanged |= relist(*folder, record.askedNames);
  }
  if (changes.lookUpsChanged) return changes;

  std::vector<FileRecord*> doubtful;
  for (const auto& file : record.files) {
    const bool wasRead = file->text != nullptr || !file->failure.empty();
    if (wasRead && (!file->isSettled || overlays.contains(file->path) ||
                    currentStamp(file->path, tree) != file->stamp)) {
      doubtful.push_back(file.get());
    }
  }
  std::mutex mutex;
  parallelFor(doubtful.size(), jobs, [&](std::size_t index, unsigned) {
    FileRecord& file = *doubtful[index];
    const std::uint64_t before = file.directivesHash;
    loadFile(file, overlays, names, true);
    const std::lock_guard lock(mutex);
    if (file.directivesHash != before) changes.editedFiles.push_back(file.id);
  });
  changes.recordChanged = !doubtful.empty();
  return changes;
}

}  // namespace layerlint::scan
