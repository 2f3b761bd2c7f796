#include "scan/incremental/inactive_includes.h"

#include <algorithm>
#include <utility>

namespace layerlint::scan {
namespace {

/// By file and include line, whether a scan takes the line. Empty for a file that is not covered.
std::vector<std::vector<bool>> findTakenLines(const Results& results,
                                              const std::vector<std::uint32_t>& listedFiles,
                                              const std::vector<bool>& isRead) {
  const auto& files = results.disk.files;
  std::vector<std::vector<bool>> isTaken(files.size());
  const auto cover = [&](std::uint32_t file) {
    if (files[file]->text != nullptr) isTaken[file].resize(files[file]->text->includes.size());
  };
  std::ranges::for_each(listedFiles, cover);
  const IncludeSets& includeSets = results.includeSets;
  for (std::uint32_t index = 0; index < includeSets.all.size(); ++index) {
    const IncludeSet& includeSet = includeSets.all[index];
    if (!counts(includeSets, index, isRead[includeSet.file])) continue;
    cover(includeSet.file);
    for (const Edge& edge : includeSet.edges) {
      if (edge.line < isTaken[includeSet.file].size()) isTaken[includeSet.file][edge.line] = true;
    }
  }
  return isTaken;
}

/// By file, the first translation unit that enters it. Complete only for the `wanted` files.
std::vector<std::uint32_t> findFirstReaders(const Results& results,
                                            std::vector<std::uint32_t> wanted) {
  std::vector<std::uint32_t> firstReaders(results.disk.files.size(), kNone);
  Replay replay(results.includeSets, firstReaders.size());
  // Narrowing again as files are found keeps the common headers from being walked every time.
  for (std::uint32_t index = 0, nextNarrowing = 0; index < results.commands.size(); ++index) {
    if (index == nextNarrowing) {
      std::erase_if(wanted, [&](std::uint32_t file) { return firstReaders[file] != kNone; });
      if (wanted.empty()) break;
      replay.narrowTo(wanted);
      nextNarrowing = index * 4 + 64;
    }
    replay.forEachIncludeSet(results.commands[index], [&](std::uint32_t id) {
      const IncludeSet& includeSet = results.includeSets.all[id];
      if (includeSet.isEntered && firstReaders[includeSet.file] == kNone) {
        firstReaders[includeSet.file] = index;
      }
    });
  }
  return firstReaders;
}

}  // namespace

std::vector<InactiveIncludes> findInactiveIncludes(const Results& results, const ProjectTree& tree,
                                                   const std::vector<std::uint32_t>& listedFiles,
                                                   const std::vector<bool>& isRead) {
  const std::vector<std::vector<bool>> isTaken = findTakenLines(results, listedFiles, isRead);
  std::vector<InactiveIncludes> all;
  std::vector<std::uint32_t> readFiles;
  for (const auto& file : results.disk.files) {
    if (std::ranges::count(isTaken[file->id], false) == 0 || !tree.owns(file->path)) continue;
    InactiveIncludes inactive{.file = file->id};
    for (std::uint32_t index = 0; index < isTaken[file->id].size(); ++index) {
      const IncludeLine& line = file->text->includes[index];
      if (!isTaken[file->id][index] && !file->text->isNeverTaken(line) &&
          line.form != IncludeLine::Form::Macro && !line.spelling.empty()) {
        inactive.lines.push_back(index);
      }
    }
    if (inactive.lines.empty()) continue;
    if (isRead[file->id]) readFiles.push_back(file->id);
    all.push_back(std::move(inactive));
  }
  const std::vector<std::uint32_t> firstReaders = findFirstReaders(results, std::move(readFiles));
  for (InactiveIncludes& inactive : all) inactive.firstReader = firstReaders[inactive.file];
  return all;
}

}  // namespace layerlint::scan
