#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "check/finding.h"
#include "report/baseline_file.h"

namespace layerlint {

/// Matches baseline entries to findings. An SCC is known if each of its edges has an entry. Any
/// other entry matches one finding, or several that have no member in common: the parts of an SCC
/// that has split.
class BaselineMatcher {
 public:
  struct Match {
    const BaselineEntry* entry = nullptr;  ///< Null for an SCC that is matched by its edges.
    bool known = false;                    ///< If not, the finding has outgrown the entry.
    /// The edges of an SCC that its entries do not allow. Sorted.
    std::vector<CycleEdge> newEdges;
    bool wasInactive = false;  ///< The baseline has all of `newEdges`, but as inactive ones.
  };

  BaselineMatcher(const std::vector<BaselineEntry>& entries, const std::vector<Finding>& findings);

  const Match& matchOf(std::size_t finding) const { return matches_[finding]; }

  /// The parts of an entry that findings use, one for each; none if it is fixed. The part of an SCC
  /// has the edges that the finding has among its members.
  const std::vector<BaselineEntry>& remainderOf(std::size_t index) const {
    return uses_[index].parts;
  }

 private:
  enum class Fit { Exact, Within, Outgrown };

  struct Use {
    std::vector<BaselineEntry> parts;
    std::set<std::string_view> members;
  };

  bool fits(const Finding& finding, std::size_t index, Fit fit) const;
  void recordUse(std::size_t index, const Identity& identity);
  Match matchEntry(const Finding& finding, Fit fit);
  Match matchEdges(const Finding& finding);

  const std::vector<BaselineEntry>& entries_;
  std::unordered_map<std::string, std::vector<std::size_t>> index_;
  std::unordered_map<std::string, std::size_t> edgeIndex_;
  std::vector<Use> uses_;
  std::vector<Match> matches_;
};

}  // namespace layerlint
