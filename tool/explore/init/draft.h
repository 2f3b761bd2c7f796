#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "graph/graph.h"
#include "targets/targets.h"

namespace layerlint::explore {

/// A rules file in the making.
struct Draft {
  struct Layer {
    std::string name;
    std::vector<std::string> terms;
    bool isFamily = false;  ///< It has a capture, whose names are kept apart.
  };

  struct Check {
    std::string name;
    std::string severity;
    std::size_t findings = 0;  ///< A check with findings is written as a comment.
  };

  std::vector<std::string> exclude;
  std::vector<std::vector<Layer>> tiers;  ///< Highest first.
  /// By includer, the files that it may continue to include. All are terms.
  std::map<std::string, std::set<std::string>> exceptions;
  std::vector<Check> checks;
  std::string baseline;  ///< The name of the baseline that goes with it, if one does.
};

/// The layers and their tiers, without exceptions or checks.
Draft draftLayers(const Graph& graph, const Targets& targets);

std::string renderDraft(const Draft& draft);

}  // namespace layerlint::explore
