#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "doxygen/doxygen_graph.h"
#include "doxygen/run/batch.h"
#include "doxygen/run/macro_use.h"
#include "doxygen/run/sources.h"
#include "support/monitor.h"

namespace layerlint::doxygen {

/// Each result is keyed by a hash of all that Doxygen was given for it, so none is ever stale.
using FileResults = std::vector<std::pair<std::uint64_t, FileResult>>;

/// What every run of Doxygen for a project shares.
struct RunSettings {
  Program program;
  std::vector<std::string> includePath;
  std::vector<std::string> predefined;
  std::uint64_t hash = 0;  ///< Of these, and of the program's file.
};

/// Gets Doxygen's includes for every project file, and runs Doxygen only for those without a cached
/// result. incremental_runner.cpp has an overview.
class IncrementalRunner {
 public:
  IncrementalRunner(const RunSettings& settings, Sources& sources, FileResults cached,
                    unsigned jobs, Monitor& monitor);

  /// Throws Error.
  Output run();

  /// The results to be cached: those that run() used, and then the most recently used others.
  FileResults takeResults();

 private:
  std::uint64_t hashOfCopy(SourceId id, const std::string& text) const;
  std::vector<Batch> batchIndependentFiles(const MacroUse& use);
  Batch batchDependentFiles(const MacroUse& use);
  void runUncached();
  bool addComputedSpellings();
  Output assemble() const;

  const RunSettings& settings_;
  Sources& sources_;
  unsigned jobs_;
  Monitor& monitor_;
  std::unordered_map<std::uint64_t, FileResult> results_;
  std::vector<std::uint64_t> keys_;  ///< By SourceId, for this round; 0 if no result is needed.
  std::vector<std::vector<std::string_view>> omitted_;  ///< By SourceId: omitted from its copy.
  std::vector<std::uint64_t> usedKeys_;
  std::vector<std::uint64_t> cachedKeys_;  ///< In the order that takeResults() gave them.
};

}  // namespace layerlint::doxygen
