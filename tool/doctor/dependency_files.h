#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "commands/build_description.h"

namespace layerlint {

struct MakeRule {
  std::vector<std::string> targets;
  std::vector<std::string> prerequisites;
};

/// The first rule of a file that -MD wrote, if it has one.
std::optional<MakeRule> parseDependencyFile(std::string_view text);

/// Ninja's deps log, `.ninja_deps`, which replaces the dependency files. The log is parsed
/// directly, because `ninja -t deps` may rewrite it.
struct NinjaLog {
  struct Entry {
    std::int64_t builtAt = 0;
    std::vector<std::uint32_t> inputs;  ///< Indexes into `paths`.
  };

  std::vector<std::string> paths;
  std::unordered_map<std::string, Entry> entries;  ///< By output.

  /// Reads the records up to the first damaged one, as Ninja does. Returns nullopt for an unknown
  /// format.
  static std::optional<NinjaLog> parse(std::string_view bytes);
};

/// What the compiler read when it last ran a command.
struct Dependencies {
  std::vector<std::string> files;  ///< Absolute.
  std::int64_t builtAt = 0;
  /// When the build system last wrote the command; 0 if unknown.
  std::int64_t configuredAt = 0;
};

/// Finds the dependencies that a build has recorded, wherever its build system keeps them.
class DependencyFiles {
 public:
  /// Returns nullopt if the command has not run, or recorded no dependencies.
  std::optional<Dependencies> of(const std::string& source, const CommandOutputs& outputs);

  /// The logs whose format is unknown.
  const std::vector<std::string>& unreadLogs() const { return unreadLogs_; }

 private:
  const NinjaLog& logIn(const std::string& folder);

  std::map<std::string, NinjaLog> logs_;  ///< By folder.
  std::vector<std::string> unreadLogs_;
};

}  // namespace layerlint
