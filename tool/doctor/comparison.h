#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "commands/build_model.h"
#include "scan/incremental/results.h"
#include "support/location.h"

namespace layerlint {

/// A file that only one of the scan and the compiler read.
struct Difference {
  std::string path;  ///< Real; for one that the scan did not find, its spelling.
  enum class Kind : std::uint8_t { OnlyCompiler, OnlyScan, NotFound } kind = Kind::OnlyCompiler;
  Location include;                  ///< The line that names it, where one is known.
  std::vector<std::string> sources;  ///< Of the commands in which that is so.
};

/// The scan beside the dependency files that the build wrote. Each command is under one count.
struct Comparison {
  std::size_t agreeing = 0;
  std::size_t differing = 0;
  std::size_t unbuilt = 0;    ///< It has no object, or no dependency file.
  std::size_t outOfDate = 0;  ///< One of its files is newer than its object.
  /// It differs, but the build was configured after it ran, perhaps with other flags.
  std::size_t reconfigured = 0;
  /// Of those compared, the ones whose dependency file leaves system headers out.
  std::size_t withoutSystemHeaders = 0;
  std::vector<Difference> differences;  ///< Those that cause others come first.
  std::vector<std::string> unreadLogs;
};

/// Reads the databases again, for what each command writes. Throws Error.
Comparison compareWithBuild(const BuildModel& model, const scan::Results& results);

}  // namespace layerlint
