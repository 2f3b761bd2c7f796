#include "pipeline/fix/include_speller.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "graph/header_resolver.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::string delimited(std::string_view name, bool isAngled) {
  return isAngled ? concat('<', name, '>') : concat('"', name, '"');
}

/// The number of folders that both paths start with.
std::size_t sharedFolders(std::string_view one, std::string_view other) {
  return std::count(one.begin(), std::ranges::mismatch(one, other).in1, '/');
}

}  // namespace

bool IncludeSpeller::leadsTo(FileId includer, const std::string& spelling, FileId header) {
  const auto form =
      spelling.starts_with('<') ? IncludeLine::Form::Angled : IncludeLine::Form::Quoted;
  const std::string name = spelling.substr(1, spelling.size() - 2);
  std::vector<std::uint32_t> searches = searches_.of(includer);
  if (searches.empty()) searches.push_back(graph_.file(includer).searchPath);
  return std::ranges::all_of(searches, [&](std::uint32_t search) {
    const FileId found = graph_.resolver->find(graph_, search, includer, form, name);
    if (header != kNone && graph_.file(header).isProject()) return found == header;
    // Each compiler has its own copy of a system header.
    return found == kNotInGraph || (found != kNone && !graph_.file(found).isProject());
  });
}

std::vector<std::string> IncludeSpeller::candidatesFor(FileId includer, FileId header) {
  const File& file = graph_.file(includer);
  const std::string& path = graph_.file(header).path;
  // What the nearest files write, and then what most of those write.
  std::map<std::string, std::map<std::size_t, int, std::greater<>>> votes;
  for (const IncludeId id : graph_.file(header).includedBy) {
    const File& other = graph_.file(graph_.include(id).from);
    const IncludeLine* line = graph_.lineOf(graph_.include(id));
    if (line == nullptr || !other.isProject() || line->form == IncludeLine::Form::Macro ||
        line->isImport())
      continue;
    const bool isNeighbour = parentPath(other.path) == parentPath(file.path);
    if (line->spelling.starts_with("..") && !isNeighbour) continue;
    ++votes[delimited(line->spelling, line->form == IncludeLine::Form::Angled)]
           [sharedFolders(file.path, other.path) + (isNeighbour ? 1 : 0)];
  }
  std::vector<std::string> candidates;
  candidates.reserve(votes.size());
  for (const auto& [spelling, byNearness] : votes) candidates.push_back(spelling);
  std::ranges::stable_sort(candidates, std::greater(), [&](const std::string& spelling) {
    return std::pair<std::size_t, int>(*votes[spelling].begin());
  });

  int angled = 0;
  for (const IncludeId id : file.includes) {
    const IncludeLine* line = graph_.lineOf(graph_.include(id));
    if (line == nullptr || !graph_.file(graph_.include(id).to).isProject()) continue;
    angled += line->form == IncludeLine::Form::Angled ? 1 : -1;
  }
  const bool isAngled = angled > 0 || !graph_.file(header).isProject();
  for (const std::uint32_t search : searches_.of(includer)) {
    for (const std::string& folder : graph_.searchPaths[search].folders) {
      if (isWithin(path, folder)) candidates.push_back(delimited(pathFrom(folder, path), isAngled));
    }
  }
  if (const std::string_view folder = parentPath(file.path); isWithin(path, folder)) {
    candidates.push_back(delimited(pathFrom(folder, path), false));
  }
  return candidates;
}

const std::string& IncludeSpeller::spellingOf(FileId includer, const Header& header) {
  const auto [known, isNew] = spellings_.try_emplace({includer, header});
  if (!isNew) return known->second;
  std::vector<std::string> candidates;
  if (!header.spelling.empty()) candidates.push_back(header.spelling);
  if (header.file != kNone && (candidates.empty() || graph_.file(header.file).isProject())) {
    std::ranges::move(candidatesFor(includer, header.file), std::back_inserter(candidates));
  }
  const auto found = std::ranges::find_if(candidates, [&](const std::string& spelling) {
    return leadsTo(includer, spelling, header.file);
  });
  if (found != candidates.end()) known->second = *found;
  return known->second;
}

}  // namespace layerlint
