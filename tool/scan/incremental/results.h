#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "scan/fs/disk.h"
#include "scan/preprocessor/include_sets.h"

namespace layerlint::scan {

/// The file that an inactive include line would resolve to.
struct Guess {
  std::uint32_t file;
  Edge edge;
};

/// A SearchPath whose folders are FolderRecord ids.
struct Search {
  std::vector<std::uint32_t> folders;
  std::uint32_t firstAngled = 0;
  std::vector<std::uint32_t> frameworks;

  void fields(auto& visit) { visit(folders, firstAngled, frameworks); }
};

/// Whether an include set goes into the graph. For a file that translation units read, their
/// include sets do; for any other file, those of the borrowed scans.
inline bool counts(const IncludeSets& includeSets, std::uint32_t includeSet, bool isFileRead) {
  return isFileRead ? includeSets.configurationsOf(includeSet) != 0
                    : includeSets.isBorrowed(includeSet);
}

/// The results of scanning, with the state of the disk that they depend on. Dropped as a whole when
/// an include might resolve to another file.
struct Results {
  std::string root;  ///< Where the project lay when it was scanned.
  DiskRecord disk;
  IncludeSets includeSets;
  std::vector<TranslationUnit> commands;  ///< In the order of BuildDescription::commands.
  std::vector<TranslationUnit> borrowed;
  std::vector<Guess> guesses;
  std::vector<std::uint32_t> listedFiles;   ///< In the order of ProjectTree::files.
  std::vector<std::uint32_t> readFiles;     ///< The files that translation units read, sorted.
  std::vector<std::uint32_t> reachedFiles;  ///< See findReachedFiles.
  std::vector<std::uint32_t> skippedFiles;  ///< The other excluded files that no command reads.
  bool hasTextOfSkippedFiles = false;
  /// For each file with lines that no translation unit takes, the set of flags with which those
  /// lines were resolved.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> borrowedFlags;
  std::vector<std::uint32_t> searchOfFlags;
  std::vector<Search> searches;
  /// A hash of the commands, toolchains, listed files and settings that were scanned.
  std::uint64_t key = 0;
  /// A measure of garbage: each update, and each edit in it, leaves unused records behind.
  std::uint64_t leftovers = 0;
  std::uint64_t renamesKey = 0;  ///< A hash of the Overlays::renamedSources that were scanned.

  void fields(auto& visit) {
    visit(root, disk, includeSets, commands, borrowed, guesses, listedFiles, readFiles,
          reachedFiles, skippedFiles, hasTextOfSkippedFiles, borrowedFlags, searchOfFlags, searches,
          key, leftovers, renamesKey);
  }
};

}  // namespace layerlint::scan
