#pragma once

#include <string>
#include <vector>

#include "explore/init/vendored.h"
#include "graph/graph.h"

namespace layerlint::explore {

/// Files that are recognised by their names or folders, and the globs that match them.
struct NamedFiles {
  std::vector<std::string> globs;
  std::vector<FileId> files;
  std::vector<std::string> reasons;  ///< Of vendored code, for each glob.
};

/// Both remove the files that they return from `files`.
NamedFiles takeVendored(const Graph& graph, const VendoredFolders& known,
                        std::vector<FileId>& files);
NamedFiles takeTests(const Graph& graph, std::vector<FileId>& files);

}  // namespace layerlint::explore
