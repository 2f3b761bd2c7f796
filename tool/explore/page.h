#pragma once

#include <span>
#include <string>
#include <vector>

#include "explore/grouping.h"
#include "explore/scene.h"
#include "graph/cost.h"
#include "report/report.h"

namespace layerlint::explore {

/// One way to gather the files into boxes.
struct View {
  std::string title;
  Grouping grouping;
};

/// All that the HTML page shows.
struct Page {
  const Graph& graph;
  const Scene& scene;
  std::span<const Fault> faults;
  std::vector<View> views;  ///< It opens with the first.
  Report report;
  Costs costs;
};

/// One file that needs no other, and no network.
std::string renderAsHtml(const Page& page);

}  // namespace layerlint::explore
