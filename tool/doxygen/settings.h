#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "graph/graph.h"
#include "graph/project_snapshot.h"

namespace layerlint::doxygen {

/// One item of a list in a Doxyfile, quoted if need be so that it stays text. No way of writing
/// keeps a line break, so that becomes a space.
std::string quotedItem(std::string_view text);

/// "KEY = a \ b", an item a line.
std::string listSetting(std::string_view key, const std::vector<std::string>& items);

/// The include folders that lie in the project or in a build folder. Libraries that are installed
/// elsewhere would cost Doxygen much time and add no project file.
std::vector<std::string> includePathFor(const ProjectSnapshot& snapshot);

/// A folder as a Doxyfile in the root names it.
std::string folderFrom(std::string_view root, std::string_view folder);

/// The lines of a Doxyfile that make Doxygen agree with the scanned build: its include path and its
/// macros.
std::string agreeingSettings(const ProjectSnapshot& snapshot, const Graph& graph);

}  // namespace layerlint::doxygen
