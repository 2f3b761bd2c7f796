#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "check/builtin_checks.h"
#include "check/hygiene/include_lines.h"
#include "check/hygiene/searches.h"
#include "graph/readers.h"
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

/// It is made to stand before another file of its name.
bool isWrapper(const File& file) {
  return file.text != nullptr &&
         std::ranges::count(file.text->includes, IncludeLine::Keyword::IncludeNext,
                            &IncludeLine::keyword) != 0;
}

class ShadowFinder {
 public:
  explicit ShadowFinder(const Graph& graph) : graph_(graph), searches_(graph), readers_(graph) {}

  /// The file that the include hides from a command which takes it, or kNone.
  FileId hiddenBy(const Include& include, const IncludeLine& line) {
    const auto hides = [&](std::uint32_t search) { return hiddenIn(search, include.to, line); };
    const auto hidesAny = [&](std::uint32_t search) { return hides(search) != kNone; };
    if (line.keyword == IncludeLine::Keyword::IncludeNext ||
        lookUpBeside(graph_, include.from, line.form, line.spelling) != kNone ||
        std::ranges::none_of(searches_.of(include.from), hidesAny)) {
      return kNone;
    }
    FileId hidden = kNone;
    readers_.forEachCandidate({&include.from, 1}, [&](CommandId command) {
      const std::uint32_t search = graph_.commands[command].searchPath;
      if (search != kNone && hidesAny(search) && include.isTakenBy(command) &&
          readers_.reads(command, include.from)) {
        hidden = hides(search);
      }
      return hidden != kNone;
    });
    return hidden;
  }

 private:
  FileId hiddenIn(std::uint32_t search, FileId found, const IncludeLine& line) {
    const auto [known, isNew] = fits_.try_emplace({search, line.spelling, line.form});
    std::vector<FileId>& fits = known->second;
    if (isNew) {
      for (const std::string& folder : foldersFor(graph_.searchPaths[search], line.form)) {
        const FileId file = lookUp(graph_, folder, line.spelling);
        if (file == kNone || !graph_.file(file).isProject()) continue;
        if (fits.empty() || file != fits.front()) fits.push_back(file);
      }
    }
    return fits.size() > 1 && fits[0] == found ? fits[1] : kNone;
  }

  const Graph& graph_;
  SearchesByFile searches_;
  Readers readers_;
  /// The project files that a spelling fits on a search path, in order.
  std::map<std::tuple<std::uint32_t, std::string_view, IncludeLine::Form>, std::vector<FileId>>
      fits_;
};

}  // namespace

std::vector<Finding> findShadowedIncludes(const Subject& subject) {
  const Graph& graph = subject.graph;
  ShadowFinder finder(graph);
  std::map<Location, Finding> byLine;
  for (const FileId id : namesakesIn(graph)) {
    const File& found = graph.file(id);
    if (isWrapper(found)) continue;
    for (const IncludeId includeId : found.includedBy) {
      const Include& include = graph.include(includeId);
      const IncludeLine* line = include.seenByCompiler() ? ownLineOf(subject, include) : nullptr;
      const FileId hidden = line != nullptr ? finder.hiddenBy(include, *line) : kNone;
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
