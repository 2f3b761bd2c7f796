#include "check/hygiene/include_case.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "check/check_functions.h"
#include "check/hygiene/include_lines.h"
#include "check/hygiene/searches.h"
#include "graph/header_resolver.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

std::uint64_t foldedNameOf(std::string_view path) {
  std::uint64_t hash = 0;
  for (const char character : fileName(path)) hash = hash * 131 + (character | 0x20);
  return hash;
}

/// The spelling with the case of the end of `path`; nothing unless case is all that differs.
std::optional<std::string> inCaseOf(std::string_view path, std::string_view spelling) {
  const std::size_t dots = spelling.rfind("./");
  const std::size_t start = dots == std::string_view::npos ? 0 : dots + 2;
  const std::string_view names = spelling.substr(start);
  if (path.size() <= names.size() || path[path.size() - names.size() - 1] != '/') return {};
  const std::string_view end = path.substr(path.size() - names.size());
  if (end == names || !llvm::StringRef(end).equals_insensitive(names)) return {};
  return concat(spelling.substr(0, start), end);
}

class CaseChecker {
 public:
  explicit CaseChecker(const CheckContext& context)
      : context_(context), graph_(context.graph), searches_(context.graph) {}

  void check(IncludeId id, FileId file, std::vector<CaseFault>& faults) {
    const Include& include = graph_.include(id);
    const IncludeLine* line = ownLineOf(context_, include);
    if (line == nullptr || (!faults.empty() && faults.back().include == id)) return;
    std::optional<std::string> spelling = inCaseOf(graph_.file(file).path, line->spelling);
    if (spelling && (include.to == file || wouldFind(include, line->form, *spelling, file))) {
      faults.push_back({id, file, std::move(*spelling)});
    }
  }

 private:
  bool wouldFind(const Include& include, IncludeLine::Form form, std::string_view spelling,
                 FileId file) {
    // An `#include <Time.h>` in lib/time.h does not refer to lib/time.h.
    if (file == include.from) return false;
    if (findBeside(graph_, include.from, form, spelling) == file) return true;
    // On a line that no command takes, a bare name may well be a header that is not installed here.
    if (!include.seenByCompiler() && spelling.find('/') == std::string_view::npos) return false;
    if (!graph_.file(include.from).isRead()) return !spelling.starts_with('.');
    return std::ranges::any_of(searches_.of(include.from), [&](std::uint32_t search) {
      return graph_.resolver->find(graph_, search, include.from, form, spelling) == file;
    });
  }

  const CheckContext& context_;
  const Graph& graph_;
  SearchesByFile searches_;
};

/// Each include of a missing file, with each project file that has its name in any case.
std::vector<std::pair<IncludeId, FileId>> namesakesOfMissingFiles(const Graph& graph) {
  std::unordered_multimap<std::uint64_t, const File*> missing;
  for (const File& file : graph.files()) {
    if (file.kind == FileKind::Missing) missing.emplace(foldedNameOf(file.spellings[0]), &file);
  }
  std::vector<std::pair<IncludeId, FileId>> pairs;
  for (FileId id = 0; id < graph.files().size() && !missing.empty(); ++id) {
    const File& file = graph.file(id);
    if (!file.isProject()) continue;
    const auto [first, last] = missing.equal_range(foldedNameOf(file.path));
    for (auto entry = first; entry != last; ++entry) {
      if (!inCaseOf(file.path, entry->second->spellings[0])) continue;
      for (const IncludeId include : entry->second->includedBy) pairs.emplace_back(include, id);
    }
  }
  return pairs;
}

}  // namespace

std::vector<CaseFault> findCaseFaults(const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<std::pair<IncludeId, FileId>> candidates = namesakesOfMissingFiles(graph);
  // On a case-sensitive file system, another case finds a file only through a deliberate symlink.
  for (IncludeId id = 0; graph.ignoresCase && id < graph.includes().size(); ++id) {
    const FileId file = graph.include(id).to;
    if (graph.file(file).isProject()) candidates.emplace_back(id, file);
  }
  std::ranges::sort(candidates);
  CaseChecker checker(context);
  std::vector<CaseFault> faults;
  for (const auto& [include, file] : candidates) checker.check(include, file, faults);
  return faults;
}

bool reportsAllCaseFaults(const Rules& rules, Severity severity) {
  constexpr std::string_view kName = "include-case";
  const auto setting = rules.checks.find(kName);
  if (setting == rules.checks.end()) return rules.severityOf(kName) >= severity;
  const std::vector<CheckSetting::Scope>& scopes = setting->second.scopes;
  if (!scopes.empty()) return scopes.front().severity >= severity && !scopes.front().files;
  return setting->second.severity >= severity && !setting->second.files;
}

std::vector<Finding> findIncludeCaseFaults(const CheckContext& context) {
  const Graph& graph = context.graph;
  std::vector<Finding> findings;
  for (const auto& [id, file, spelling] : findCaseFaults(context)) {
    const Include& include = graph.include(id);
    const IncludeLine& line = *graph.lineOf(include);
    Finding& finding = findings.emplace_back(findingOn(
        graph, include,
        concat("'", line.spelling, "' differs in case from the file ", graph.file(file).name,
               ", so it is found only where case is ignored; write '", spelling, "'")));
    finding.identity.object = graph.file(file).name;
    finding.touched = {graph.file(file).path};
    if (!hasSeveralTargets(graph, id))
      finding.fix = respelling(line, spelling, graph.file(file).path);
  }
  return findings;
}

}  // namespace layerlint
