#include "scan/preprocessor/header_finder.h"

#include "support/paths.h"

namespace layerlint::scan {

Header HeaderFinder::findFrom(const HeaderSearch& search, std::uint32_t first,
                              const Spelling& spelling) {
  // Commands come target by target, so an old search is seldom wanted again.
  constexpr unsigned kMostRemembered = 90'000;
  if (known_.size() > kMostRemembered) known_.clear();
  const auto [known, isNew] =
      known_.try_emplace(std::uint64_t{search.firstKey + first} << 32 |
                         (spelling.id + (search.firstKey + first) * 0x9e3779b1U));
  for (std::uint32_t index = first; isNew && index < search.folders.size(); ++index) {
    const Found found = disk_.find(*search.folders[index], spelling);
    if (found.file != nullptr) return known->second = {found, index + 1};
  }
  return known->second;
}

Header HeaderFinder::guess(const LastResort& places, const FolderRecord& folder,
                           const Spelling& spelling) {
  if (const Header header = findFrom(places.allFolders, 0, spelling); header.file != nullptr) {
    return {{header.file, header.folder}};
  }
  // A bare name is too easily that of a header which is not installed.
  if (spelling.parts.size() < 2 || spelling.parts[0].name == "..") return {};
  for (std::string_view above = folder.path; isWithin(above, places.root);
       above = parentPath(above)) {
    const Found found = disk_.find(disk_.folderWithRealPath(std::string(above)), spelling);
    if (found.file != nullptr) return {found};
    if (above == places.root) break;
  }
  return {};
}

}  // namespace layerlint::scan
