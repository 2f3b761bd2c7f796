#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "check/hygiene/searches.h"
#include "check/includes/providers.h"

namespace layerlint {

/// Spells a new include as the project does.
class IncludeSpeller {
 public:
  explicit IncludeSpeller(const Graph& graph) : graph_(graph), searches_(graph) {}

  /// With its delimiters. Empty unless it leads to the header on each of the file's search paths.
  const std::string& spellingOf(FileId includer, const Header& header);

 private:
  std::vector<std::string> candidatesFor(FileId includer, FileId header);
  bool leadsTo(FileId includer, const std::string& spelling, FileId header);

  const Graph& graph_;
  SearchesByFile searches_;
  std::map<std::pair<FileId, Header>, std::string> spellings_;
};

}  // namespace layerlint
