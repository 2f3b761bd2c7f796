#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scan/build/compile_flags.h"
#include "support/files.h"
#include "support/location.h"

namespace layerlint::scan {

/// A file that something was made from, and how to tell that it has changed.
struct Input {
  std::string path;
  FileStamp stamp;
  bool isSettled = false;
  std::uint64_t hash = 0;  ///< Of its contents; 0 if it could not be read.

  void fields(auto& visit) { visit(path, stamp, isSettled, hash); }
};

struct CompileCommand {
  std::string source;       ///< Absolute.
  std::uint32_t flags = 0;  ///< An index into BuildDescription::flagSets.
  std::uint32_t configuration = 0;

  void fields(auto& visit) { visit(source, flags, configuration); }
};

/// A source, and why it was not scanned.
using Refusal = std::pair<std::string, std::string>;

/// The compile commands of all configurations, with each set of flags once.
struct BuildDescription {
  std::vector<std::string> databases;
  std::vector<Input> inputs;  ///< The databases and their response files.
  std::vector<CompileCommand> commands;
  std::vector<CompileFlags> flagSets;
  std::vector<Refusal> refusals;
  std::vector<std::string> otherSources;  ///< In languages that have no #include.

  /// Whether reading the databases again would give the same. Notes new stamps in `inputs`, and
  /// then sets `isTouched`.
  bool isCurrent(bool& isTouched);

  void fields(auto& visit) { visit(databases, inputs, commands, flagSets, refusals, otherSources); }
};

/// Throws Error.
BuildDescription describeBuild(const std::vector<std::string>& databases);

}  // namespace layerlint::scan
