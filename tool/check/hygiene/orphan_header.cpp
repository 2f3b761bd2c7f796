#include <algorithm>
#include <map>
#include <unordered_set>

#include "check/check_functions.h"
#include "check/file_sets.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The folder whose name nearly all spellings start with, as "absl/" does in Abseil: a library
/// without an include folder installs that one. Empty if there is none.
std::string_view findLibraryFolder(const Graph& graph) {
  constexpr std::size_t kFewestSpellings = 20;
  std::map<std::string_view, std::size_t> uses;  // By the first part of a spelling.
  std::size_t total = 0;
  for (const Include& include : graph.includes()) {
    const IncludeLine* line = graph.lineOf(include);
    const File& header = graph.file(include.to);
    if (line == nullptr || !header.isProject() || !header.path.ends_with(line->spelling)) continue;
    const std::size_t slash = line->spelling.find('/');
    if (slash == std::string::npos) continue;
    ++uses[std::string_view(line->spelling).substr(0, slash)];
    ++total;
  }
  for (const auto& [name, count] : uses) {
    if (count >= kFewestSpellings && 10 * count >= 9 * total && name != "src") return name;
  }
  return {};
}

/// The headers that are there for other projects to include.
class PublicHeaders {
 public:
  explicit PublicHeaders(const CheckContext& context)
      : graph_(context.graph), libraryFolder_(findLibraryFolder(context.graph)) {
    for (const Target& target : context.targets.all()) {
      if (target.kind == Target::Kind::Executable) continue;
      exported_.insert(target.exportedFolders.begin(), target.exportedFolders.end());
    }
    FileSets sets(graph_, context.rules, context.targets);
    for (const char* name : {"api", "public"}) {
      if (const Layer* layer = context.rules.findLayer(name)) {
        const std::vector<FileId>& files = sets.of(layer->files).files;
        named_.insert(files.begin(), files.end());
      }
    }
  }

  bool contains(FileId header) const {
    constexpr std::string_view kPublic[] = {"inc", "public", "api"};
    constexpr std::string_view kPrivate[] = {"internal", "detail", "details", "impl", "private"};
    if (named_.contains(header)) return true;
    bool looksPrivate = false;
    for (auto folder = parentPath(graph_.file(header).path);; folder = parentPath(folder)) {
      const std::string name = lowerCase(fileName(folder));
      if (exported_.contains(folder) || name.ends_with("include") ||
          std::ranges::count(kPublic, name) != 0) {
        return true;
      }
      if (folder.size() <= graph_.root.size()) return false;
      looksPrivate |= std::ranges::count(kPrivate, name) != 0;
      if (fileName(folder) == libraryFolder_ && !looksPrivate) return true;
    }
  }

 private:
  const Graph& graph_;
  std::string_view libraryFolder_;
  std::unordered_set<std::string_view> exported_;
  std::unordered_set<FileId> named_;
};

/// The spellings of includes that no command resolves. With other flags, or in another tool, they
/// may refer to a header that otherwise looks unused.
class UnresolvedSpellings {
 public:
  explicit UnresolvedSpellings(const Graph& graph) {
    for (const Include& include : graph.includes()) {
      const IncludeLine* line = graph.lineOf(include);
      if (line == nullptr || !graph.file(include.from).isProject() ||
          (include.seenByCompiler() && graph.file(include.to).kind != FileKind::Missing)) {
        continue;
      }
      add(line->spelling);
    }
    for (const File& file : graph.files()) {
      if (!file.isSkipped) continue;
      for (const IncludeLine& line : file.text->includes) add(line.spelling);
    }
    if (!graph.readOtherSources) return;
    for (const OtherSource& source : graph.readOtherSources()) {
      for (const std::string& spelling : source.spellings) add(spelling);
    }
  }

  bool mayMean(const File& header) const {
    const std::string path = lowerCase(header.path);
    for (std::size_t slash = 0; slash != std::string::npos; slash = path.find('/', slash + 1)) {
      if (spellings_.contains(path.substr(slash + 1))) return true;
    }
    return false;
  }

 private:
  void add(std::string_view written) {
    std::string spelling = lowerCase(written);
    std::ranges::replace(spelling, '\\', '/');
    spelling = normalPath(spelling);  // A .rc file doubles its backslashes.
    const std::size_t dots = spelling.rfind("./");
    spellings_.insert(dots == std::string::npos ? spelling : spelling.substr(dots + 2));
  }

  std::unordered_set<std::string> spellings_;
};

}  // namespace

std::vector<Finding> findOrphanHeaders(const CheckContext& context) {
  const Graph& graph = context.graph;
  const PublicHeaders publicHeaders(context);
  const UnresolvedSpellings unresolvedSpellings(graph);
  const auto isUse = [&](IncludeId id) {
    const Include& include = graph.include(id);
    return include.status != EdgeStatus::Refuted && include.from != include.to;
  };
  std::vector<Finding> findings;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    if (!file.isProject() || file.text == nullptr || file.isRead() || !isHeaderPath(file.path) ||
        std::ranges::any_of(file.includedBy, isUse) || publicHeaders.contains(id) ||
        unresolvedSpellings.mayMean(file)) {
      continue;
    }
    findings.push_back({.location = {file.path, {1, 1}},
                        .message = concat("nothing includes ", file.name, ", and it is not public"),
                        .identity = {.subject = file.name}});
  }
  return findings;
}

}  // namespace layerlint
