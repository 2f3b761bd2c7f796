#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "config/settings.h"
#include "explore/init/vendored.h"
#include "graph/graph.h"
#include "report/baseline_file.h"
#include "targets/targets.h"

namespace layerlint::explore {

struct ProposalRequest {
  enum class Baseline : std::uint8_t { Never, IfMany, Always };

  std::string rulesFile;     ///< Where it will lie. Absolute and real.
  std::string baselineName;  ///< From the root.
  /// When the includes against the rules go into a baseline, rather than into exceptions. What
  /// the checks that are on by default find goes there too; with Never, those are turned off.
  Baseline baseline = Baseline::IfMany;
  bool scanned = true;
  RuleSettings settings;
  VendoredFolders vendored;
};

struct Proposal {
  std::string rules;
  bool hasBaseline = false;
  std::vector<BaselineEntry> baseline;
  std::vector<Diagnostic> gaps;  ///< What could not be checked. With any, the rules may not pass.
  std::size_t layers = 0;
  /// The includes that break the rules, which the exceptions or the baseline list.
  std::size_t againstTheGrain = 0;
  bool hasExceptions = false;
  std::map<std::string, std::size_t> knownByCheck;  ///< The built-in checks' share of the baseline.
};

/// Rules that the graph passes: they have been loaded and checked. Throws Error.
Proposal propose(const Graph& graph, const Targets& targets, const ProposalRequest& request);

}  // namespace layerlint::explore
