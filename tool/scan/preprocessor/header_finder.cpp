#include "scan/preprocessor/header_finder.h"

#include <algorithm>

#include "support/paths.h"
#include "support/text.h"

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
    FolderRecord& folder = *search.folders[index];
    const Found found = std::ranges::binary_search(search.frameworks, index)
                            ? findInFrameworks(folder, "", spelling)
                            : disk_.find(folder, spelling);
    if (found.file != nullptr) return known->second = {found, index + 1};
  }
  return known->second;
}

Found HeaderFinder::findInFrameworks(FolderRecord& folder, std::string_view prefix,
                                     const Spelling& spelling) {
  const std::size_t slash = spelling.text.find('/');
  if (slash == std::string::npos || slash == 0) return {};
  for (const char* headers : {"Headers", "PrivateHeaders"}) {
    const std::string path = concat(prefix, spelling.text.substr(0, slash), ".framework/", headers,
                                    spelling.text.substr(slash));
    if (const Found found = disk_.find(folder, disk_.names().spelling(path));
        found.file != nullptr) {
      return found;
    }
  }
  return {};
}

Header HeaderFinder::findSubframework(const FolderRecord& includer, const Spelling& spelling) {
  constexpr std::string_view kEnding = ".framework";
  const std::size_t end = includer.path.find(concat(kEnding, '/'));
  if (end == std::string::npos) return {};
  return {findInFrameworks(disk_.folderWithRealPath(includer.path.substr(0, end + kEnding.size())),
                           "Frameworks/", spelling)};
}

Header HeaderFinder::guess(const LastResort& lastResort, const FolderRecord& folder,
                           const Spelling& spelling) {
  if (const Header header = findFrom(lastResort.allFolders, 0, spelling); header.file != nullptr) {
    return {{header.file, header.folder}};
  }
  // A bare name is too easily that of a header which is not installed.
  if (spelling.parts.size() < 2 || spelling.parts[0].name == "..") return {};
  for (std::string_view above = folder.path; isWithin(above, lastResort.root);
       above = parentPath(above)) {
    const Found found = disk_.find(disk_.folderWithRealPath(std::string(above)), spelling);
    if (found.file != nullptr) return {found};
    if (above == lastResort.root) break;
  }
  return {};
}

}  // namespace layerlint::scan
