#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "graph/graph.h"

namespace layerlint::explore {

/// Folders of other people's code, from the root, each with the evidence: "a subtree".
using VendoredFolders = std::map<std::string, std::string, std::less<>>;

constexpr std::string_view kSubmoduleEvidence = "a submodule";

/// Whether a path from the root lies below one of the folders.
bool liesIn(std::string_view name, const VendoredFolders& folders);

/// Finds git's submodules and subtrees, and folders with a licence of their own.
VendoredFolders findVendoredFolders(const Graph& graph);

}  // namespace layerlint::explore
