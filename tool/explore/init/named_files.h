#pragma once

#include <string>
#include <vector>

#include "graph/graph.h"

namespace layerlint::explore {

/// Files that their names give away, and the globs that do.
struct NamedFiles {
  std::vector<std::string> globs;
  std::vector<FileId> files;
};

/// Each takes its files out of `files`.
NamedFiles takeVendored(const Graph& graph, std::vector<FileId>& files);
NamedFiles takeTests(const Graph& graph, std::vector<FileId>& files);

}  // namespace layerlint::explore
