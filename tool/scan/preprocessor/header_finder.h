#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <string>

#include "scan/fs/disk.h"
#include "scan/preprocessor/options.h"

namespace layerlint::scan {

struct Header : Found {
  /// The index in the search of the folder after the one that had it: where #include_next goes on.
  /// kNone if no search found it.
  std::uint32_t next = kNone;
};

/// Where to look for a header that borrowed flags do not find. See lastResortFolders.
struct LastResort {
  const HeaderSearch& allFolders;
  const std::string& root;
};

/// Resolves header names, and caches the result for each search path. Serves one thread.
class HeaderFinder {
 public:
  explicit HeaderFinder(Disk& disk) : disk_(disk) {}

  /// As the compiler does for `#include` in a file in `folder`, which may be null.
  Header find(const HeaderSearch& search, FolderRecord* folder, const Spelling& spelling,
              bool isAngled) {
    if ((!isAngled && folder != nullptr) || spelling.text[0] == '/') {
      const Found beside =
          folder != nullptr ? disk_.find(*folder, spelling) : disk_.fileAt(spelling);
      if (beside.file != nullptr) return {beside};
    }
    const Header header = findFrom(search, isAngled ? search.firstAngled : 0, spelling);
    if (header.file != nullptr || search.frameworks.empty() || folder == nullptr) return header;
    return findSubframework(*folder, spelling);
  }

  Header findFrom(const HeaderSearch& search, std::uint32_t first, const Spelling& spelling);

  /// Searches the last-resort folders. For a name with a folder in it, then searches the folders
  /// above the includer, where a library that nothing compiles would have its headers.
  Header guess(const LastResort& lastResort, const FolderRecord& folder, const Spelling& spelling);

 private:
  /// <Kit/a.h> is Kit.framework/Headers/a.h, below `prefix` from the folder.
  Found findInFrameworks(FolderRecord& folder, std::string_view prefix, const Spelling& spelling);
  /// A framework's headers also see the frameworks inside it.
  Header findSubframework(const FolderRecord& includer, const Spelling& spelling);

  Disk& disk_;
  llvm::DenseMap<std::uint64_t, Header> known_;
};

}  // namespace layerlint::scan
