#include "scan/incremental/relocation.h"

#include <algorithm>

#include "support/paths.h"

namespace layerlint::scan {
namespace {

/// The keys of translation units cover the search paths, and refresh() checks every symlink. That
/// leaves the look-ups that name the root or step across it.
bool dependsOnItsPlace(const DiskRecord& disk, std::string_view from, std::string_view to) {
  const auto wouldCollide = [&](const auto& record) {
    return isWithin(record->path, to) && !isWithin(record->path, from);
  };
  // Both "../sibling/x.h" and "name-of-the-root/x.h" pass through this folder.
  const auto isParent = [&](const auto& folder) { return folder->path == parentPath(from); };
  return disk.hasAbsoluteIncludes || std::ranges::any_of(disk.folders, isParent) ||
         std::ranges::any_of(disk.folders, wouldCollide) ||
         std::ranges::any_of(disk.files, wouldCollide);
}

}  // namespace

bool relocate(Results& results, const std::string& root) {
  DiskRecord& disk = results.disk;
  if (isRootPath(results.root) || isRootPath(root) || dependsOnItsPlace(disk, results.root, root)) {
    return false;
  }
  const auto move = [&](std::string& path) {
    if (isWithin(path, results.root)) path.replace(0, results.root.size(), root);
  };
  for (const auto& file : disk.files) move(file->path);
  for (const auto& folder : disk.folders) move(folder->path);
  for (RealPathRecord& resolved : disk.realPaths) {
    move(resolved.path);
    move(resolved.real);
  }
  // Clang's look-ups are not recorded as closely, so no command may match such a unit.
  for (TranslationUnit& unit : results.commands) {
    if (unit.fellBack()) unit.key = 0;
  }
  results.root = root;
  return true;
}

}  // namespace layerlint::scan
