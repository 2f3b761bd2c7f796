#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "check/untangle/work_list.h"
#include "explore/diagram.h"
#include "graph/cost.h"

namespace layerlint::explore {

/// Each file and each include, with the evidence for it.
std::string renderFilesAsJson(const Graph& graph, const Scene& scene);

std::string renderAsJson(const Diagram& diagram);
std::string renderAsDot(const Diagram& diagram);
std::string renderAsMermaid(const Diagram& diagram);

/// The includes that could go. Nothing if nobody has asked.
using UnusedIncludes = std::optional<std::set<IncludeId>>;

/// Paths are shown from `root`, unless it is empty.
std::string renderCostsAsText(const Graph& graph, const Costs& costs, std::string_view root,
                              const UnusedIncludes& unused = {});
std::string renderCostsAsJson(const Graph& graph, const Costs& costs,
                              const UnusedIncludes& unused = {});

std::string renderWorkListAsText(const Graph& graph, const std::vector<WorkItem>& items,
                                 std::string_view root);
std::string renderWorkListAsJson(const Graph& graph, const std::vector<WorkItem>& items);

}  // namespace layerlint::explore
