#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "commands/compile_flags.h"
#include "support/location.h"
#include "support/watched_file.h"

namespace layerlint {

/// A database or response file, as it was when it was read.
struct BuildInput {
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
  std::string folder;  ///< The command's working folder.
  std::string object;
  std::string dependencyFile;
  /// The values of the -f options, such as a sanitizer's ignore list, which Clang writes into the
  /// dependency file too.
  std::vector<std::string> optionValues;
  bool omitsSystemHeaders = false;  ///< From the dependency file.
};

/// A source, and why its compile command cannot be used.
using RejectedCommand = std::pair<std::string, std::string>;

/// The compile commands of all configurations, with each set of flags once.
struct BuildDescription {
  std::vector<std::string> databases;
  std::vector<BuildInput> inputs;  ///< The databases and their response files.
  std::vector<CompileCommand> commands;
  std::vector<CompileFlags> flagSets;
  std::vector<RejectedCommand> refusals;
  std::vector<std::string> otherSources;   ///< In languages that have no #include.
  std::vector<std::string> otherPrograms;  ///< Programs that take a source but are no compilers.
  std::string environment;                 ///< See includePathVariables.

  /// Whether reading the databases again would give the same description. If an input has a new
  /// stamp but the same contents, updates `inputs` and sets `hasNewStamps`.
  bool isCurrent(bool& hasNewStamps);

  void fields(auto& visit) {
    visit(databases, inputs, commands, flagSets, refusals, otherSources, otherPrograms,
          environment);
  }
};

/// Reads the databases. Appends each command's outputs to `outputs`, if given. Throws Error.
BuildDescription describeBuild(const std::vector<std::string>& databases,
                               std::vector<CommandOutputs>* outputs = nullptr);

}  // namespace layerlint
