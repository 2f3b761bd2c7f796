#pragma once

#include <cstdint>
#include <vector>

#include "commands/build_model.h"
#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"
#include "scan/incremental/skipping.h"
#include "scan/incremental/unit_scanner.h"
#include "scan/preprocessor/options.h"
#include "scan/settings.h"
#include "support/monitor.h"

namespace layerlint::scan {

/// Brings Results up to date. Its caches serve later updates too, so it must be destroyed when the
/// BuildModel changes or the Results are dropped.
class Rescanner {
 public:
  Rescanner(const Settings& settings, BuildModel& model, Results& results, NameTable& names);

  struct Changes {
    const Overlays& overlays;
    const std::vector<std::uint32_t>& editedFiles;
    const Skipping& skipping;
    bool mayListOtherFiles;  ///< The tree is not the one that the results were made from.
  };

  /// Returns false if the disk turned out to contradict the Results, which must then be dropped and
  /// made anew.
  [[nodiscard]] bool update(const ProjectTree& tree, const Changes& changes, Monitor& monitor);

  /// See Evaluator::forget.
  void forget(const Program& program) { scanner_.forget(program); }

 private:
  class Update;

  const Settings& settings_;
  const BuildModel& model_;
  Results& results_;
  Overlays overlays_;
  Disk disk_;
  OptionsCache optionsCache_;
  UnitScanner scanner_;
  std::vector<std::uint64_t> flagKeys_;
  std::vector<ScanJob> commands_;
};

}  // namespace layerlint::scan
