#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace layerlint::explore {

/// Files that are recognised by their names, and the globs that match them.
struct NamedFiles {
  std::vector<std::string> globs;
  std::vector<FileId> files;
};

/// Both remove the files that they return from `files`.
NamedFiles takeVendored(const Graph& graph, std::vector<FileId>& files);
NamedFiles takeTests(const Graph& graph, std::vector<FileId>& files);

}  // namespace layerlint::explore
