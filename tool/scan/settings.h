#pragma once

#include <string>
#include <vector>

#include "support/cache.h"

namespace layerlint::scan {

/// What to scan. All paths are absolute, and the root and the build folders are real.
struct Settings {
  std::string root;
  std::vector<std::string> databases;
  std::vector<std::string> configurationNames;  ///< One for each database.
  std::vector<std::string> buildFolders;
  std::vector<std::string> borrowedFolders;  ///< From --include-dir; for borrowed flags.
  std::vector<std::string> macros;           ///< From -D, as given; for all flags.
  std::vector<std::string> trustedCompilers;
  bool textOnly = false;    ///< Read the project's files, and follow no include.
  bool headerOnly = false;  ///< A build without compile commands is no error.
  bool plain = false;       ///< Fall back to Clang's preprocessor for every command.
  unsigned jobs = 1;
  Cache cache;
};

}  // namespace layerlint::scan
