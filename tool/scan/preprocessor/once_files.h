#pragma once

#include <llvm/ADT/DenseMap.h>

#include <cstdint>
#include <vector>

#include "scan/fs/disk.h"

namespace layerlint::scan {

/// The files that `#pragma once` or `#import` has closed in the current translation unit.
class OnceFiles {
 public:
  void clear() {
    ++generation_;
    byInode_.clear();
  }

  void add(const FileRecord& file) {
    if (file.id >= addedIn_.size()) addedIn_.resize(file.id + file.id / 2 + 64);
    addedIn_[file.id] = generation_;
    byInode_.try_emplace(keyOf(file), &file);
  }

  bool contains(std::uint32_t file) const {
    return file < addedIn_.size() && addedIn_[file] == generation_;
  }

  /// A hard link is the same file under another name. The text of `file` must have been read.
  bool containsHardLinkTo(const FileRecord& file) const {
    const FileRecord* other = byInode_.lookup(keyOf(file));
    return other != nullptr && other->stamp.value() == file.stamp.value() &&
           other->text != nullptr && other->text->contentHash == file.text->contentHash;
  }

 private:
  /// DenseMap reserves the highest keys.
  static std::uint64_t keyOf(const FileRecord& file) {
    return file.stamp.value().inode & (UINT64_MAX >> 1);
  }

  std::uint32_t generation_ = 1;
  std::vector<std::uint32_t> addedIn_;  ///< By FileRecord::id, the last generation that had it.
  llvm::DenseMap<std::uint64_t, const FileRecord*> byInode_;
};

}  // namespace layerlint::scan
