#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "commands/compile_flags.h"
#include "support/location.h"
#include "support/watched_file.h"

namespace layerlint {

/// A file that something was made from, and how to tell that it has changed.
struct Input {
  std::string path;
  WatchedStamp stamp;
  std::uint64_t hash = 0;  ///< Of its contents; 0 if it could not be read.

  void fields(auto& visit) { visit(path, stamp, hash); }
};

struct CompileCommand {
  std::string source;       ///< Absolute.
  std::uint32_t flags = 0;  ///< An index into BuildDescription::flagSets.
  std::uint32_t configuration = 0;

  void fields(auto& visit) { visit(source, flags, configuration); }
};

/// What a command writes. The paths are as it gives them, and empty where it does not.
struct CommandOutputs {
  std::string folder;  ///< Where it runs.
  std::string object;
  std::string dependencyFile;
  /// The values of its -f options, such as a list for a sanitizer. Clang lists those as inputs too.
  std::vector<std::string> optionValues;
  bool omitsSystemHeaders = false;  ///< From the dependency file.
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
  std::vector<std::string> otherSources;   ///< In languages that have no #include.
  std::vector<std::string> otherPrograms;  ///< Of entries that give a source to no compiler.
  std::string environment;                 ///< The variables that add to every command's folders.

  /// Whether reading the databases again would give the same. Notes new stamps in `inputs`, and
  /// then sets `isTouched`.
  bool isCurrent(bool& isTouched);

  void fields(auto& visit) {
    visit(databases, inputs, commands, flagSets, refusals, otherSources, otherPrograms,
          environment);
  }
};

/// Adds to `outputs`, if given, those of each command. Throws Error.
BuildDescription describeBuild(const std::vector<std::string>& databases,
                               std::vector<CommandOutputs>* outputs = nullptr);

}  // namespace layerlint
