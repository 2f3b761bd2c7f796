#include <algorithm>
#include <unordered_set>

#include "check/builtin_checks.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// The headers that are there for other projects to include.
class PublicHeaders {
 public:
  explicit PublicHeaders(const Subject& subject) : root_(subject.graph.root) {
    for (const Target& target : subject.targets.all()) {
      if (target.kind == Target::Kind::Executable) continue;
      exported_.insert(target.exportedFolders.begin(), target.exportedFolders.end());
    }
  }

  bool contains(const File& header) const {
    constexpr std::string_view kNames[] = {"include", "inc", "public", "api"};
    for (auto folder = parentPath(header.path);; folder = parentPath(folder)) {
      if (exported_.contains(folder) ||
          std::ranges::count(kNames, lowerCase(fileName(folder))) != 0) {
        return true;
      }
      if (folder.size() <= root_.size()) return false;
    }
  }

 private:
  std::string_view root_;
  std::unordered_set<std::string_view> exported_;
};

/// What the lines that no command resolves might mean, with other flags or on another system.
class Mentions {
 public:
  explicit Mentions(const Graph& graph) {
    for (const Include& include : graph.includes()) {
      const IncludeLine* line = graph.lineOf(include);
      if (line == nullptr || !graph.file(include.from).isProject() ||
          (include.seenByCompiler() && graph.file(include.to).kind != FileKind::Missing)) {
        continue;
      }
      std::string spelling = lowerCase(line->spelling);
      std::ranges::replace(spelling, '\\', '/');
      const std::size_t dots = spelling.rfind("./");
      spellings_.insert(dots == std::string::npos ? spelling : spelling.substr(dots + 2));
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
  std::unordered_set<std::string> spellings_;
};

}  // namespace

std::vector<Finding> findOrphanHeaders(const Subject& subject) {
  const Graph& graph = subject.graph;
  const PublicHeaders publicHeaders(subject);
  const Mentions mentions(graph);
  const auto isUse = [&](IncludeId id) {
    const Include& include = graph.include(id);
    return include.standing != Standing::Refuted && include.from != include.to;
  };
  std::vector<Finding> findings;
  for (const File& file : graph.files()) {
    if (!file.isProject() || file.isRead() || !isHeaderPath(file.path) ||
        std::ranges::any_of(file.includedBy, isUse) || publicHeaders.contains(file) ||
        mentions.mayMean(file)) {
      continue;
    }
    findings.push_back({.location = {file.path, {1, 1}},
                        .message = concat("nothing includes ", file.name, ", and it is not public"),
                        .identity = {.subject = file.name}});
  }
  return findings;
}

}  // namespace layerlint
