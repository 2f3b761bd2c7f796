#pragma once

#include <cstdint>
#include <vector>

#include "graph/readers.h"
#include "scan/lender.h"
#include "scan/settings.h"

namespace layerlint::scan {

/// A finished scan, and the graph that was made of it.
struct Scanned {
  const Settings& settings;
  const Plan& plan;
  const Results& results;
  const ProjectTree& tree;
  const Graph& graph;
  const Overlays& overlays;
};

/// Chooses whose flags a header is parsed with.
class FlagChooser {
 public:
  struct Choice {
    std::uint32_t flags = 0;  ///< An index into BuildDescription::flagSets.
    FileId lender = kNone;  ///< The nearest source that reads it; kNone if the flags are borrowed.
    std::uint64_t key = 0;
  };

  explicit FlagChooser(const Scanned& scanned);

  Choice choose(FileId header);
  /// Borrowed flags come with all the build's include folders.
  CompileFlags flagsOf(const Choice& choice) const;

 private:
  const Plan& plan_;
  const Graph& graph_;
  Readers readers_;
  Lender lender_;
  std::vector<std::uint64_t> flagKeys_;
  std::vector<std::uint32_t> flagsOfCommand_;  ///< By CommandId.
  std::vector<IncludeFolder> lastResort_;
  std::uint64_t lastResortKey_ = 0;
};

}  // namespace layerlint::scan
