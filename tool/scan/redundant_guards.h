#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "scan/fs/project_tree.h"
#include "scan/incremental/results.h"

namespace layerlint::scan {

/// Finds the project's includes that are skipped only because their header is in already:
///
///     #ifndef WIDGET_H
///     #include "widget.h"
///     #endif
///
/// The file depends on that header whichever came first, so such a line counts as taken.
class RedundantGuards {
 public:
  RedundantGuards(const Results& results, const ProjectTree& tree);

  /// The edges of an include set, plus those that a redundant guard made it skip. Sorted.
  const std::vector<Edge>& edgesOf(std::uint32_t includeSet) const;

  /// Whether the line counts as taken, though no include set has it.
  bool isOnlySkipped(std::uint32_t file, std::uint32_t line) const {
    return onlySkipped_.contains({file, line});
  }

 private:
  const IncludeSets& includeSets_;
  std::unordered_map<std::uint32_t, std::vector<Edge>> completed_;  ///< By include set.
  std::set<std::pair<std::uint32_t, std::uint32_t>> onlySkipped_;
};

}  // namespace layerlint::scan
