#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "check/file_sets.h"
#include "graph/graph.h"

namespace layerlint::explore {

/// Files, gathered into the boxes of a picture. No group is empty.
struct Grouping {
  std::vector<std::string> names;
  std::vector<std::uint32_t> groupOf;  ///< By FileId; kNone for a file that is left out.
};

/// Files with the same `nameOf` form one group, and groups are sorted by name. An empty name leaves
/// the file out.
Grouping groupByName(const Graph& graph, const std::function<std::string(FileId)>& nameOf);

/// A project file's folder, truncated to `depth` components unless that is 0. For any other file,
/// its name.
std::string folderOf(const File& file, unsigned depth);

/// By FileId, the smallest layer that holds the file: "api", "backend (cpu)". Empty if none does.
std::vector<std::string> innermostLayers(const Graph& graph, const Rules& rules, FileSets& sets);

/// Where a file that is in no layer is drawn: "(outside)", "(excluded)" or "(no layer)".
std::string nodeWithoutLayer(const Graph& graph, const FileSets& sets, FileId file);

}  // namespace layerlint::explore
