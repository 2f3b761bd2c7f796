#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "config/rules.h"
#include "graph/graph.h"

namespace layerlint {

/// The values of a check's own keys that most of the project follows. Empty if it has no such
/// convention, or if the check needs no keys. `excluded` is by FileId. An empty `base` is the root,
/// which a rules file writes as ".".
std::map<std::string, CheckValue, std::less<>> detectCheckKeys(std::string_view check,
                                                               const Graph& graph,
                                                               const std::vector<bool>& excluded);

}  // namespace layerlint
