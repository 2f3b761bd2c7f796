#pragma once

#include <string>

#include "explore/diagram.h"
#include "graph/cost.h"

namespace layerlint::explore {

/// Each file and each include, with the evidence for it.
std::string renderFilesAsJson(const Graph& graph, const Scene& scene);

std::string renderAsJson(const Diagram& diagram);
std::string renderAsDot(const Diagram& diagram);
std::string renderAsMermaid(const Diagram& diagram);

/// Paths are shown from `root`, unless it is empty.
std::string renderCostsAsText(const Graph& graph, const Costs& costs, std::string_view root);
std::string renderCostsAsJson(const Graph& graph, const Costs& costs);

}  // namespace layerlint::explore
