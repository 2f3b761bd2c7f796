#pragma once

#include <cstdint>
#include <vector>

#include "scan/context.h"
#include "scan/plan.h"
#include "scan/project_tree.h"
#include "scan/results.h"
#include "scan/settings.h"
#include "scan/skipping.h"
#include "scan/unit_scanner.h"
#include "support/monitor.h"

namespace layerlint::scan {

/// Brings results up to date. What it learns on the way serves the next time too, so it must not
/// outlive a change of the plan, or the results being dropped.
class Rescanner {
 public:
  Rescanner(const Settings& settings, Plan& plan, Results& results, Names& names);

  struct News {
    const Overlays& overlays;
    const std::vector<std::uint32_t>& editedFiles;
    const Skipping& skipping;
    bool mayListOtherFiles;  ///< The tree is not the one that the results were made from.
  };

  /// Returns false if it learnt on the way that some of the results are wrong: they must then be
  /// made again from nothing.
  [[nodiscard]] bool update(const ProjectTree& tree, const News& news, Monitor& monitor);

  /// See Evaluator::forget.
  void forget(const Program& program) { scanner_.forget(program); }

 private:
  class Update;

  const Settings& settings_;
  const Plan& plan_;
  Results& results_;
  Overlays overlays_;
  Disk disk_;
  Contexts contexts_;
  UnitScanner scanner_;
  std::vector<std::uint64_t> flagKeys_;
  std::vector<Order> commands_;
};

}  // namespace layerlint::scan
