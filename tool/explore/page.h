#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diff/diff.h"
#include "diff/graph_pair.h"
#include "explore/scene.h"
#include "graph/cost.h"
#include "report/report.h"

namespace layerlint::explore {

/// A layer, or the files of one name that it captures: "backend (cpu)".
struct PageLayer {
  std::string name;
  std::vector<FileId> files;
  bool isFromPack = false;
};

/// What `untangle` says of an include.
struct PageRemedy {
  IncludeId include = kNone;
  std::string name;  ///< "forward-declare".
  std::string title;
  std::vector<Note> notes;
};

/// What a branch changes.
struct PageChanges {
  std::string base;  ///< As the user named it.
  std::string commit;
  diff::GraphPair graphs;
  std::vector<std::string> baseLayers;  ///< The base's innermostLayers.
  diff::FindingChanges findings;
  diff::ByteChanges bytes;
};

/// All that the HTML page shows. It holds the whole graph, so that any file can be looked up.
struct Page {
  const Graph& graph;
  const Scene& scene;  ///< The part that the diagram and the matrix draw.
  Report report;
  Costs costs;               ///< Of all files.
  std::vector<bool> ranked;  ///< By FileId: the files that the lists of costs have.
  std::vector<PageLayer> layers;
  std::vector<std::string> innermostLayers;  ///< By FileId: the box of the file.
  /// The options that the page was made with.
  std::string by;
  unsigned depth = 0;
  std::vector<std::string> focus;
  std::vector<PageRemedy> remedies;
  std::vector<IncludeId> removable;       ///< Sorted.
  std::vector<std::string> indexNotices;  ///< What could not be parsed for those two.
  std::optional<PageChanges> changes;
};

/// One file that needs no other, and no network.
std::string renderAsHtml(const Page& page);

}  // namespace layerlint::explore
