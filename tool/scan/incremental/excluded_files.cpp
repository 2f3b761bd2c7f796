#include "scan/incremental/excluded_files.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "graph/algorithms/digraph.h"
#include "scan/preprocessor/module_lines.h"
#include "support/paths.h"

namespace layerlint::scan {
namespace {

/// Doxygen may resolve an include that the scan could not, to a file whose path ends with its
/// spelling.
void addMatchesByName(const Results& results, const std::vector<bool>& isExcluded,
                      std::vector<Arc>& arcs) {
  const auto& files = results.disk.files;
  std::unordered_multimap<std::string_view, const FileRecord*> missing;
  for (const auto& file : files) {
    if (file->isMissing) missing.emplace(fileName(file->path), file.get());
  }
  for (std::uint32_t id = 0; !missing.empty() && id < isExcluded.size(); ++id) {
    if (!isExcluded[id]) continue;
    const auto [first, last] = missing.equal_range(fileName(files[id]->path));
    for (auto entry = first; entry != last; ++entry) {
      const std::string_view spelling = entry->second->path;
      const std::size_t dots = spelling.rfind("./");
      const std::string_view ending =
          spelling.substr(dots == std::string_view::npos ? 0 : dots + 2);
      if (files[id]->path.ends_with(ending)) arcs.push_back({entry->second->id, id});
    }
  }
}

/// No name says which file provides a module, so any excluded source may provide one that no other
/// file does. `anySource` is a node that stands for them all.
void addPossibleProviders(const Results& results, const std::vector<bool>& isExcluded,
                          std::uint32_t anySource, std::vector<Arc>& arcs) {
  const auto& files = results.disk.files;
  std::unordered_set<std::string_view> provided;
  for (const TranslationUnit& unit : results.commands) {
    if (unit.module.isImportable) provided.insert(unit.module.name);
  }
  for (const TranslationUnit& unit : results.borrowed) {
    const bool isChecked = unit.source >= isExcluded.size() || !isExcluded[unit.source];
    if (unit.module.isImportable && isChecked) provided.insert(unit.module.name);
  }
  const std::size_t before = arcs.size();
  for (const auto& file : files) {
    if (!isModuleRecord(*file)) continue;
    const std::string_view name = std::string_view(file->path).substr(kModulePrefix.size());
    if (!provided.contains(name) && !isStandardModule(name)) arcs.push_back({file->id, anySource});
  }
  if (arcs.size() == before) return;
  for (std::uint32_t id = 0; id < isExcluded.size(); ++id) {
    if (isExcluded[id] && isSourcePath(files[id]->path)) arcs.push_back({anySource, id});
  }
}

}  // namespace

std::vector<std::uint32_t> findReachedFiles(const Results& results, const ProjectTree& tree,
                                            const std::vector<bool>& isExcluded) {
  const auto& files = results.disk.files;
  const auto excludes = [&](std::uint32_t file) {
    return file < isExcluded.size() && isExcluded[file];
  };
  std::vector<bool> isRead(files.size());
  for (const std::uint32_t file : results.readFiles) isRead[file] = true;
  std::vector<std::uint32_t> checked = results.listedFiles;
  for (const std::uint32_t file : results.readFiles) {
    if (tree.owns(files[file]->path)) checked.push_back(file);
  }
  std::erase_if(checked, excludes);

  std::vector<Arc> arcs;
  const IncludeSets& includeSets = results.includeSets;
  for (std::uint32_t index = 0; index < includeSets.all.size(); ++index) {
    const IncludeSet& includeSet = includeSets.all[index];
    if (!counts(includeSets, index, isRead[includeSet.file])) continue;
    for (const Edge& edge : includeSet.edges) arcs.push_back({includeSet.file, edge.target});
  }
  for (const Guess& guess : results.guesses) arcs.push_back({guess.file, guess.edge.target});
  addMatchesByName(results, isExcluded, arcs);
  addPossibleProviders(results, isExcluded, static_cast<std::uint32_t>(files.size()), arcs);

  const std::vector<bool> isReached =
      Digraph(files.size() + 1, arcs).reachedFrom(std::move(checked));
  std::vector<std::uint32_t> reached;
  for (std::uint32_t file = 0; file < files.size(); ++file) {
    if (isReached[file] && excludes(file) && !isRead[file]) reached.push_back(file);
  }
  return reached;
}

}  // namespace layerlint::scan
