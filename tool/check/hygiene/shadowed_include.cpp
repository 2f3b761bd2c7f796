#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "check/check_functions.h"
#include "check/hygiene/include_lines.h"
#include "check/hygiene/searches.h"
#include "graph/chains/translation_unit_view.h"
#include "graph/header_resolver.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The project files that share their name with another.
std::vector<FileId> namesakesIn(const Graph& graph) {
  std::unordered_map<std::string_view, int> counts;
  for (const File& file : graph.files()) {
    if (file.isProject()) ++counts[fileName(file.path)];
  }
  std::vector<FileId> files;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    if (file.isProject() && counts[fileName(file.path)] > 1) files.push_back(id);
  }
  return files;
}

/// A header with #include_next is meant to shadow another file of its name.
bool isWrapper(const File& file) {
  return file.text != nullptr &&
         std::ranges::count(file.text->includes, IncludeLine::Keyword::IncludeNext,
                            &IncludeLine::keyword) != 0;
}

class ShadowFinder {
 public:
  explicit ShadowFinder(const Graph& graph) : graph_(graph), searches_(graph), unitView_(graph) {}

  /// The file that the include hides from a command which takes it, or kNone.
  FileId hiddenBy(const Include& include, const IncludeLine& line) {
    if (line.keyword == IncludeLine::Keyword::IncludeNext || !fitsSeveral(line.spelling) ||
        !std::ranges::binary_search(filesThatHide(include, line), include.to)) {
      return kNone;
    }
    FileId hidden = kNone;
    unitView_.forEachCandidate({&include.from, 1}, [&](CommandId command) {
      const std::uint32_t search = graph_.commands[command].searchPath;
      if (search == kNone || !include.isTakenBy(command)) return false;
      const auto [first, second] = firstTwoIn(search, line);
      if (first == include.to && second != kNone && unitView_.reads(command, include.from)) {
        hidden = second;
      }
      return hidden != kNone;
    });
    return hidden;
  }

 private:
  bool isProject(FileId file) const { return file != kNotInGraph && graph_.file(file).isProject(); }

  /// Whether the spelling matches different project files in different include folders.
  bool fitsSeveral(std::string_view spelling) {
    const auto [known, isNew] = fitsSeveral_.try_emplace(spelling);
    if (!isNew) return known->second;
    FileId first = kNone;
    for (const auto& [folder, file] : graph_.resolver->findAnywhere(graph_, spelling)) {
      if (!isProject(file)) continue;
      if (first == kNone) first = file;
      if (file != first) return known->second = true;
    }
    return false;
  }

  /// The files that the line finds ahead of another match, on any search path with which its file
  /// is read. Sorted.
  const std::vector<FileId>& filesThatHide(const Include& include, const IncludeLine& line) {
    const auto [known, isNew] = filesThatHide_.try_emplace({include.from, include.line});
    std::vector<FileId>& files = known->second;
    if (!isNew || findBeside(graph_, include.from, line.form, line.spelling) != kNone) return files;
    for (const std::uint32_t search : searches_.of(include.from)) {
      if (const auto [first, second] = firstTwoIn(search, line); second != kNone) {
        files.push_back(first);
      }
    }
    std::ranges::sort(files);
    return files;
  }

  /// The first project files that the line fits on a search path; kNone where there are fewer.
  std::pair<FileId, FileId> firstTwoIn(std::uint32_t search, const IncludeLine& line) {
    const auto [known, isNew] = fits_.try_emplace({search, line.spelling, line.form}, kNone, kNone);
    if (!isNew) return known->second;
    auto& [first, second] = known->second;
    for (const FileId file : graph_.resolver->findAll(graph_, search, line.form, line.spelling)) {
      if (!isProject(file) || file == first || second != kNone) continue;
      (first == kNone ? first : second) = file;
    }
    return known->second;
  }

  const Graph& graph_;
  SearchesByFile searches_;
  TranslationUnitView unitView_;
  std::unordered_map<std::string_view, bool> fitsSeveral_;
  std::map<std::pair<FileId, std::uint32_t>, std::vector<FileId>> filesThatHide_;  ///< By line.
  std::map<std::tuple<std::uint32_t, std::string_view, IncludeLine::Form>,
           std::pair<FileId, FileId>>
      fits_;
};

}  // namespace

std::vector<Finding> findShadowedIncludes(const CheckContext& context) {
  const Graph& graph = context.graph;
  ShadowFinder finder(graph);
  std::map<Location, Finding> byLine;
  for (const FileId id : namesakesIn(graph)) {
    const File& found = graph.file(id);
    if (isWrapper(found)) continue;
    for (const IncludeId includeId : found.includedBy) {
      const Include& include = graph.include(includeId);
      const IncludeLine* line = include.seenByCompiler() ? ownLineOf(context, include) : nullptr;
      if (line == nullptr || (!byLine.empty() && byLine.contains(graph.locationOf(include))))
        continue;
      const FileId hidden = finder.hiddenBy(include, *line);
      if (hidden == kNone) continue;
      Finding finding = findingOn(
          graph, include,
          concat("'", line->spelling, "' finds ", found.name, " but also fits ",
                 graph.file(hidden).name, ", so the order of the include folders decides"));
      finding.touched.push_back(graph.file(hidden).path);
      byLine.try_emplace(graph.locationOf(include), std::move(finding));
    }
  }
  std::vector<Finding> findings;
  findings.reserve(byLine.size());
  for (auto& [location, finding] : byLine) findings.push_back(std::move(finding));
  return findings;
}

}  // namespace layerlint
