#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "config/settings.h"
#include "explore/init/named_files.h"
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
    bool isTurnedOff = false;  ///< It is on by default, and no baseline holds its findings.
    std::string keys;          ///< Its own, as YAML: "base: src".
  };

  RuleSettings settings;
  NamedFiles exclude;
  std::vector<std::vector<Layer>> tiers;  ///< Highest first.
  /// By includer, the files that it may continue to include. All are terms.
  std::map<std::string, std::set<std::string>> exceptions;
  std::vector<Check> checks;
};

/// The layers and their tiers, without exceptions or checks.
Draft draftLayers(const Graph& graph, const Targets& targets, const VendoredFolders& vendored);

std::string renderDraft(const Draft& draft);

}  // namespace layerlint::explore
