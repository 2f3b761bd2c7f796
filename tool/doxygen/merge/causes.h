#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "graph/doxygen_evidence.h"
#include "graph/graph.h"

namespace layerlint::doxygen {

/// Macros of the build, as entries for PREDEFINED. It points into the lists that it is given.
class BuildMacros {
 public:
  explicit BuildMacros(std::initializer_list<const std::vector<std::string>*> lists);

  std::vector<std::string> namedIn(std::string_view text) const;
  /// The entries that make the preprocessor take one arm of an #if.
  std::vector<std::string> selecting(const SourceText& text, std::uint32_t arm) const;

 private:
  std::vector<std::string> entriesFor(const std::vector<std::string_view>& names,
                                      std::string_view condition) const;

  std::unordered_map<std::string_view, std::vector<std::string_view>> byName_;
};

/// Finds out why Doxygen lacks includes of one file.
class CauseFinder {
 public:
  /// `isInDoxygen` tells, by include line, whether Doxygen has it, and so took the branches around
  /// it.
  CauseFinder(const Graph& graph, FileId file, const BuildMacros& macros,
              const std::vector<bool>& isInDoxygen);

  MissedInclude explain(IncludeId id) const;

 private:
  struct Section {
    std::uint32_t firstLine = 0;
    std::uint32_t lastLine = kNone;
    std::string label;
  };

  void findSections(const std::string& path);
  bool explainBySection(const IncludeLine& line, MissedInclude& missed) const;
  bool explainByBranch(const IncludeLine& line, MissedInclude& missed) const;

  const Graph& graph_;
  const SourceText& text_;
  const BuildMacros& macros_;
  std::vector<std::uint32_t> doxygenLines_;  ///< The source lines of the includes that Doxygen has.
  std::vector<bool> takenArms_;
  std::vector<Section> sections_;  ///< The outer before the inner.
};

/// The INCLUDE_PATH entry under which the include's spelling is its target; empty if there is none.
std::string includeFolderOf(const Graph& graph, const Include& include);

}  // namespace layerlint::doxygen
