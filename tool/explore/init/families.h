#pragma once

#include <string_view>
#include <vector>

#include "explore/init/parts.h"

namespace layerlint::explore {

/// By the folder's name: backends, plugins, drivers and the like.
bool holdsPlugIns(std::string_view folder);

/// In each such folder, makes one Family of the subfolders that do not include each other.
void gatherFamilies(const Graph& graph, std::vector<Part>& parts);

}  // namespace layerlint::explore
