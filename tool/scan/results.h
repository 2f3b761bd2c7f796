#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "scan/disk.h"
#include "scan/readings.h"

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
inline bool counts(const Readings& readings, std::uint32_t reading, bool isFileRead) {
  return isFileRead ? readings.configurationsOf(reading) != 0 : readings.isBorrowed(reading);
}

/// The results of scanning, with what they rest on. It is dropped as a whole when an include might
/// find another file.
struct Results {
  DiskRecord disk;
  Readings readings;
  std::vector<Unit> commands;  ///< In the order of BuildDescription::commands.
  std::vector<Unit> borrowed;
  std::vector<Guess> guesses;
  std::vector<std::uint32_t> listedFiles;   ///< In the order of ProjectTree::files.
  std::vector<std::uint32_t> readFiles;     ///< Those that commands read, sorted.
  std::vector<std::uint32_t> reachedFiles;  ///< See findReachedFiles.
  std::vector<std::uint32_t> skippedFiles;  ///< The other excluded files that no command reads.
  bool hasTextOfSkippedFiles = false;
  /// For a file with lines that no command takes, the command's flags with which they were looked
  /// up.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> lentFlags;
  std::vector<std::uint32_t> searchOfFlags;
  std::vector<Search> searches;
  /// Of the commands, toolchains, listed files and settings that were scanned.
  std::uint64_t key = 0;
  /// Each update, and each edit in it, leaves records behind that nothing uses any more.
  std::uint64_t leftovers = 0;

  void fields(auto& visit) {
    visit(disk, readings, commands, borrowed, guesses, listedFiles, readFiles, reachedFiles,
          skippedFiles, hasTextOfSkippedFiles, lentFlags, searchOfFlags, searches, key, leftovers);
  }
};

}  // namespace layerlint::scan
