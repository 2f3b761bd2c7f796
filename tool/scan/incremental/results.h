#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "scan/fs/disk.h"
#include "scan/preprocessor/include_sets.h"

namespace layerlint::scan {

/// Where a line that nobody takes would lead.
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

/// Whether the graph is made of a reading: the commands' if they read its file, else the borrowed.
inline bool counts(const IncludeSets& includeSets, std::uint32_t includeSet, bool isFileRead) {
  return isFileRead ? includeSets.configurationsOf(includeSet) != 0
                    : includeSets.isBorrowed(includeSet);
}

/// The results of scanning, with what they rest on. It is dropped as a whole when an include might
/// find another file.
struct Results {
  DiskRecord disk;
  IncludeSets includeSets;
  std::vector<TranslationUnit> commands;  ///< In the order of BuildDescription::commands.
  std::vector<TranslationUnit> borrowed;
  std::vector<Guess> guesses;
  std::vector<std::uint32_t> listedFiles;   ///< In the order of ProjectTree::files.
  std::vector<std::uint32_t> readFiles;     ///< Those that commands read, sorted.
  std::vector<std::uint32_t> reachedFiles;  ///< See findReachedFiles.
  std::vector<std::uint32_t> skippedFiles;  ///< The other excluded files that no command reads.
  bool hasTextOfSkippedFiles = false;
  /// For a file with lines that no command takes, the command's flags with which they were looked
  /// up.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> borrowedFlags;
  std::vector<std::uint32_t> searchOfFlags;
  std::vector<Search> searches;
  /// Of the commands, toolchains, listed files and settings that were scanned.
  std::uint64_t key = 0;
  /// Each update, and each edit in it, leaves records behind that nothing uses any more.
  std::uint64_t leftovers = 0;

  void fields(auto& visit) {
    visit(disk, includeSets, commands, borrowed, guesses, listedFiles, readFiles, reachedFiles,
          skippedFiles, hasTextOfSkippedFiles, borrowedFlags, searchOfFlags, searches, key,
          leftovers);
  }
};

}  // namespace layerlint::scan
