#include <algorithm>
#include <map>

#include "check/check_functions.h"
#include "check/hygiene/include_lines.h"
#include "check/hygiene/searches.h"
#include "graph/header_resolver.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

bool climbs(std::string_view spelling) {
  return spelling.starts_with("../") || spelling.starts_with("..\\") ||
         spelling.find("/../") != npos;
}

/// The `include` folder that a file lies in, which is all that its installed copy can rely on.
std::string_view publicFolderOf(const Graph& graph, const File& file) {
  constexpr std::string_view kFolder = "/include/";
  const std::size_t at = file.path.rfind(kFolder);
  if (at == npos || at + kFolder.size() <= graph.root.size()) return {};
  return std::string_view(file.path).substr(0, at + kFolder.size() - 1);
}

class Respeller {
 public:
  explicit Respeller(const Graph& graph) : graph_(graph), searches_(graph) {}

  /// A spelling without `..` that finds the same file in every translation unit. Empty if none
  /// does.
  std::string_view spellingFor(const Include& include, IncludeLine::Form form) {
    const File& header = graph_.file(include.to);
    const std::vector<std::uint32_t> searches = searches_.of(include.from);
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
      const auto findsHeader = [&](std::uint32_t search) {
        return graph_.resolver->find(graph_, search, include.from, form, spelling) == include.to;
      };
      if (std::ranges::all_of(searches, findsHeader)) best = spelling;
    }
    return best;
  }

 private:
  /// Ranks spellings: the one that the project uses most is best, and then the shortest.
  std::pair<int, int> scoreOf(FileId header, std::string_view spelling) {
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

  const Graph& graph_;
  SearchesByFile searches_;
  std::map<FileId, std::map<std::string_view, int>> uses_;
};

}  // namespace

std::vector<Finding> findParentIncludes(const CheckContext& context) {
  const Graph& graph = context.graph;
  Respeller respeller(graph);
  std::vector<Finding> findings;
  for (const IncludeId id : oneIncludePerLine(context)) {
    const Include& include = graph.include(id);
    const IncludeLine& line = *graph.lineOf(include);
    if (!climbs(line.spelling)) continue;
    const bool isCertain = include.seenByCompiler() && !hasSeveralTargets(graph, id) &&
                           line.keyword != IncludeLine::Keyword::IncludeNext;
    const std::string_view spelling = isCertain ? respeller.spellingFor(include, line.form) : "";
    Finding& finding = findings.emplace_back(
        findingOn(graph, include,
                  concat("'", line.spelling, "' climbs out of its folder",
                         spelling.empty() ? "" : concat("; write '", spelling, "'"))));
    if (!spelling.empty()) finding.fix = respelling(line, spelling);
  }
  return findings;
}

}  // namespace layerlint
