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
  std::vector<std::string> borrowedFolders;  ///< Include folders that no command may name.
  std::vector<std::string> trustedCompilers;
  bool textOnly = false;    ///< Read the project's files, and follow no include.
  bool headerOnly = false;  ///< It is right that there are no commands.
  bool plain = false;       ///< Give every command to Clang's own preprocessor.
  unsigned jobs = 1;
  Cache cache;
};

}  // namespace layerlint::scan
