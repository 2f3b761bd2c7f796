#pragma once

#include <string>
#include <vector>

namespace layerlint {

/// One part of the files that need a parse.
struct Shard {
  unsigned index = 0;  ///< From 0.
  unsigned count = 1;
  bool isGiven = false;
};

/// What to analyse, as the user gave it. Every front end shares these.
struct Options {
  std::string rules;
  std::string root;
  std::vector<std::string> builds;
  bool noScan = false;
  /// The project has no compile commands: every file is scanned with `includeFolders`.
  bool headerOnly = false;
  /// Searched where borrowed flags do not find a header.
  std::vector<std::string> includeFolders;
  std::vector<std::string> macros;   ///< From -D, as given. Only with `headerOnly`.
  std::vector<std::string> doxygen;  ///< "run", "off" or paths. Empty means "run".
  unsigned doxygenTimeout = 600;     ///< In seconds, for each run; 0 waits for ever.
  std::vector<std::string> trustedCompilers;
  std::string baseline;
  bool noBaseline = false;  ///< Not even the one in the rules file's `settings`.
  unsigned jobs = 0;        ///< 0 is one for each core.
  bool noCache = false;
  std::string cacheFolder;
  /// Every command falls back to Clang's preprocessor: slow, and the reference for the fast scan.
  bool plainScan = false;
  Shard shard;
  /// Where shards leave their parts of the symbol index, and where a run without a shard joins
  /// them.
  std::string indexFolder;
  /// --fix may remove includes from installed headers.
  bool fixesInstalledHeaders = false;
  /// Where the search for the rules file starts. Default: the current folder.
  std::string startFolder;
};

}  // namespace layerlint
