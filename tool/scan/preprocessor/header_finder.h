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

/// Where to look when the flags are not the file's own and do not find a header.
struct LastResort {
  const HeaderSearch& allFolders;
  const std::string& root;
};

/// Looks headers up for one thread, each once for each search.
class HeaderFinder {
 public:
  explicit HeaderFinder(Disk& disk) : disk_(disk) {}

  /// As the compiler does for `#include` in a file in `folder`, which may be null.
  Header find(const HeaderSearch& search, FolderRecord* folder, const Spelling& spelling,
              bool isAngled) {
    if ((!isAngled && folder != nullptr) || spelling.text[0] == '/') {
      const Found beside =
          folder != nullptr ? disk_.find(*folder, spelling) : disk_.fileAt(spelling.text);
      if (beside.file != nullptr) return {beside};
    }
    const Header header = findFrom(search, isAngled ? search.firstAngled : 0, spelling);
    if (header.file != nullptr || search.frameworks.empty() || folder == nullptr) return header;
    return findSubframework(*folder, spelling);
  }

  Header findFrom(const HeaderSearch& search, std::uint32_t first, const Spelling& spelling);

  /// All the build's folders, and then the folders above the includer, where a library that nothing
  /// compiles would have its own.
  Header guess(const LastResort& places, const FolderRecord& folder, const Spelling& spelling);

 private:
  /// <Kit/a.h> is Kit.framework/Headers/a.h, below `way` from the folder.
  Found findInFrameworks(FolderRecord& folder, std::string_view way, const Spelling& spelling);
  /// A framework's headers also see the frameworks inside it.
  Header findSubframework(const FolderRecord& includer, const Spelling& spelling);

  Disk& disk_;
  llvm::DenseMap<std::uint64_t, Header> known_;
};

}  // namespace layerlint::scan
