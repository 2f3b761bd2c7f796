#include "scan/fs/disk_changes.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <mutex>

#include "support/parallel.h"
#include "support/paths.h"

namespace layerlint::scan {
namespace {

/// Lists the folder again if it may have changed. Returns whether a name that some include looks up
/// has appeared or disappeared. A new stamp alone does not justify rewriting the cache, because
/// build folders change all the time.
bool relist(FolderRecord& folder, const std::vector<std::uint64_t>& askedNames,
            const Overlays& overlays) {
  if (!folder.isListed ||
      (!folder.stamp.mayHaveChanged(folder.path) && !overlays.changes(folder.path))) {
    return false;
  }
  const std::vector<FolderRecord::Entry> before = std::move(folder.entries);
  const bool wasListable = folder.isListable;
  folder.list(overlays);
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
  const auto entry = std::ranges::lower_bound(tree.files, name, {}, &ProjectSnapshot::Entry::name);
  return entry != tree.files.end() && entry->name == name ? entry->stamp.value() : stampOf(path);
}

bool mayDiffer(const FileRecord& file, const ProjectTree& tree, const Overlays& overlays) {
  const bool wasRead = file.text != nullptr || !file.failure.empty();
  return wasRead &&
         (overlays.contains(file.path) || file.stamp.mayHaveChanged(currentStamp(file.path, tree)));
}

}  // namespace

DiskChanges refresh(DiskRecord& record, const ProjectTree& tree, const Overlays& overlays,
                    NameTable& names, unsigned jobs) {
  std::atomic<bool> lookUpsChanged = false;
  std::vector<FileRecord*> possiblyChanged;
  std::mutex mutex;
  const std::size_t firstFolder = record.realPaths.size();
  const std::size_t firstFile = firstFolder + record.folders.size();
  parallelForSmall(firstFile + record.files.size(), jobs, [&](std::size_t index) {
    if (index < firstFolder) {
      const RealPathRecord& resolved = record.realPaths[index];
      if (RealPathRecord::of(resolved.path, overlays) != resolved) lookUpsChanged = true;
    } else if (index < firstFile) {
      if (relist(*record.folders[index - firstFolder], record.askedNames, overlays))
        lookUpsChanged = true;
    } else if (FileRecord& file = *record.files[index - firstFile];
               mayDiffer(file, tree, overlays)) {
      const std::lock_guard lock(mutex);
      possiblyChanged.push_back(&file);
    }
  });
  DiskChanges changes{.lookUpsChanged = lookUpsChanged};
  if (changes.lookUpsChanged) return changes;

  parallelFor(possiblyChanged.size(), jobs, [&](std::size_t index, unsigned) {
    FileRecord& file = *possiblyChanged[index];
    const std::uint64_t before = file.directivesHash;
    std::unique_ptr<const Program> old = loadFile(file, overlays, names, true);
    const std::lock_guard lock(mutex);
    if (old) changes.oldPrograms.push_back(std::move(old));
    if (file.directivesHash != before) changes.editedFiles.push_back(file.id);
  });
  changes.recordChanged = !possiblyChanged.empty();
  return changes;
}

}  // namespace layerlint::scan
