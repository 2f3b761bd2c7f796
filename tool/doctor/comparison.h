#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "commands/build_model.h"
#include "scan/incremental/results.h"
#include "support/location.h"

namespace layerlint {

/// A file that either the scan or the compiler read, but not both.
struct Difference {
  std::string path;  ///< Real; for one that the scan did not find, its spelling.
  enum class Kind : std::uint8_t { OnlyCompiler, OnlyScan, NotFound } kind = Kind::OnlyCompiler;
  Location include;                  ///< The line that names it, where one is known.
  std::vector<std::string> sources;  ///< Of the translation units with this difference.
};

/// The scan compared with the build's dependency files. Each command is counted in exactly one of
/// the first five members.
struct Comparison {
  std::size_t agreeing = 0;
  std::size_t differing = 0;
  std::size_t unbuilt = 0;    ///< No object file, or no dependency file.
  std::size_t outOfDate = 0;  ///< An input is newer than the object file.
  /// The files differ, but the build was reconfigured since the command ran, perhaps with other
  /// flags.
  std::size_t reconfigured = 0;
  /// How many of the compared commands have a dependency file that omits system headers.
  std::size_t withoutSystemHeaders = 0;
  std::vector<Difference> differences;  ///< Those with a known include, the likely causes, first.
  std::vector<std::string> unreadLogs;
};

/// Reads the databases again, to learn each command's outputs. Throws Error.
Comparison compareWithBuild(const BuildModel& model, const scan::Results& results);

}  // namespace layerlint
