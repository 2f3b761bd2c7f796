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

/// Each under a hash of all that Doxygen was given for it, so none is ever stale.
using Answers = std::vector<std::pair<std::uint64_t, Answer>>;

/// What every run of Doxygen for a project shares.
struct RunSettings {
  Program program;
  std::vector<std::string> includePath;
  std::vector<std::string> predefined;
  std::uint64_t hash = 0;  ///< Of these, and of the program's file.
};

/// Gets Doxygen's word on every subject, asking only for what is not remembered.
///
/// Most files' includes do not depend on any macro that a file defines, so Doxygen can read them in
/// any company. The rest are read together, with the files that bring them their macros.
class IncrementalRunner {
 public:
  IncrementalRunner(const RunSettings& settings, Sources& sources, Answers remembered,
                    unsigned jobs, Monitor& monitor);

  /// Throws Error.
  Output run();

  /// Those that run() used.
  Answers takeAnswers();

 private:
  std::uint64_t hashOfCopy(SourceId id, const std::string& text) const;
  std::vector<Batch> planLoneFiles(const MacroUse& use);
  Batch planDependentFiles(const MacroUse& use);
  void askDoxygen();
  bool learnComputedSpellings();
  Output assemble() const;

  const RunSettings& settings_;
  Sources& sources_;
  unsigned jobs_;
  Monitor& monitor_;
  std::unordered_map<std::uint64_t, Answer> answers_;
  std::vector<std::uint64_t> keys_;  ///< By SourceId, for this round; 0 if it is no subject.
  std::vector<std::vector<std::string_view>> foregone_;  ///< By SourceId: left out of its copy.
  std::vector<std::uint64_t> usedKeys_;
};

}  // namespace layerlint::doxygen
