#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"
#include "support/files.h"

namespace layerlint::scan {

/// By the extension: a resource script, a shader, a grammar or another file that can #include.
bool isOtherSource(std::string_view name);

/// `names` are relative to the root. A file that cannot be read is left out.
std::vector<OtherSource> readOtherSources(const std::string& root, std::vector<std::string> names,
                                          const Overlays& overlays);

}  // namespace layerlint::scan
