#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "doxygen/doxygen_graph.h"
#include "graph/graph.h"

namespace layerlint::doxygen {

/// The file of this checkout that a document stands for.
struct Match {
  FileId file = kNone;
  std::vector<FileId> candidates;  ///< Several if it is ambiguous.
  /// The name that it would have here, if it belongs to the project but no longer exists.
  std::string deletedName;
};

/// By DocumentId. The output may come from another machine and another folder.
std::vector<Match> matchDocuments(const Output& output, const Graph& graph);

/// What a message calls a document that matches no file.
std::string shownName(const Document& document);

}  // namespace layerlint::doxygen
