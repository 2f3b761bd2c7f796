#include "check/hygiene/respeller.h"

#include <algorithm>
#include <numeric>

#include "graph/header_resolver.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The `include` folder that a file lies in, which is all that its installed copy can rely on.
std::string_view publicFolderOf(const Graph& graph, const File& file) {
  constexpr std::string_view kFolder = "/include/";
  const std::size_t at = file.path.rfind(kFolder);
  if (at == npos || at + kFolder.size() <= graph.root.size()) return {};
  return std::string_view(file.path).substr(0, at + kFolder.size() - 1);
}

}  // namespace

std::string delimited(IncludeLine::Form form, std::string_view spelling) {
  return form == IncludeLine::Form::Angled ? concat('<', spelling, '>')
                                           : concat('"', spelling, '"');
}

bool Respeller::finds(const Include& include, IncludeLine::Form form, std::string_view spelling) {
  const std::vector<std::uint32_t> searches = searchesOf(include.from);
  return !searches.empty() && std::ranges::all_of(searches, [&](std::uint32_t search) {
    return graph_.resolver->find(graph_, search, include.from, form, spelling) == include.to;
  });
}

std::string_view Respeller::spellingFor(const Include& include, IncludeLine::Form form) {
  const File& header = graph_.file(include.to);
  const std::vector<std::uint32_t> searches = searchesOf(include.from);
  if (!header.isProject() || searches.empty()) return {};
  const std::string_view publicFolder = publicFolderOf(graph_, graph_.file(include.from));
  std::string_view best;
  for (const std::string& folder : foldersFor(graph_.searchPaths[searches.front()], form)) {
    const std::string_view spelling = pathFrom(folder, header.path);
    if (!isWithin(folder, graph_.root) || spelling.size() == header.path.size() ||
        (!publicFolder.empty() && folder != publicFolder) ||
        (!best.empty() && scoreOf(include.to, spelling) <= scoreOf(include.to, best))) {
      continue;
    }
    if (finds(include, form, spelling)) best = spelling;
  }
  return best;
}

/// A file that no command reads has borrowed a search path, which may be any if it is not recorded.
std::vector<std::uint32_t> Respeller::searchesOf(FileId file) {
  std::vector<std::uint32_t> searches = searches_.of(file);
  if (!searches.empty()) return searches;
  if (const std::uint32_t borrowed = graph_.file(file).searchPath; borrowed != kNone)
    return {borrowed};
  searches.resize(graph_.searchPaths.size());
  std::iota(searches.begin(), searches.end(), 0);
  return searches;
}

/// Ranks spellings: the one that the project uses most is best, and then the shortest.
std::pair<int, int> Respeller::scoreOf(FileId header, std::string_view spelling) {
  const auto [uses, isNew] = uses_.try_emplace(header);
  if (isNew) {
    for (const IncludeId id : graph_.file(header).includedBy) {
      const Include& include = graph_.include(id);
      const IncludeLine* line = graph_.lineOf(include);
      if (line != nullptr &&
          findBeside(graph_, include.from, line->form, line->spelling) == kNone) {
        ++uses->second[line->spelling];
      }
    }
  }
  return {uses->second[spelling], -static_cast<int>(spelling.size())};
}

}  // namespace layerlint
