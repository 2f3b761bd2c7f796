#include "pipeline/mapped_headers.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <map>
#include <set>

#include "config/iwyu_mappings.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// A private header may map to another private one.
std::vector<std::string> publicEndsOf(const std::string& header,
                                      const std::multimap<std::string, std::string>& privateTo) {
  std::vector<std::string> ends;
  std::set<std::string> visited;
  for (std::vector<std::string> open = {header}; !open.empty();) {
    const std::string next = std::move(open.front());
    open.erase(open.begin());
    if (!visited.insert(next).second) continue;
    const auto [first, last] = privateTo.equal_range(next);
    if (first == last) ends.push_back(next);
    for (auto entry = first; entry != last; ++entry) open.push_back(entry->second);
  }
  return ends;
}

/// Every way in which a file is included, with either delimiter.
std::multimap<std::string, FileId> filesBySpelling(const Graph& graph) {
  std::set<std::pair<std::string, FileId>> spellings;
  for (const Include& include : graph.includes()) {
    const IncludeLine* line = graph.lineOf(include);
    if (line == nullptr) continue;
    spellings.emplace(concat('<', line->spelling, '>'), include.to);
    spellings.emplace(concat('"', line->spelling, '"'), include.to);
  }
  return {spellings.begin(), spellings.end()};
}

}  // namespace

void applyMappings(const Rules& rules, const Graph& graph, SymbolIndex& index) {
  std::vector<std::string> paths;
  for (const BuiltinCheck& check : builtinChecks()) {
    if (!check.needsSymbols) continue;
    const std::vector<std::string>& own = rules.valueOf(check.name, "mappings").items;
    paths.insert(paths.end(), own.begin(), own.end());
  }
  const std::vector<IwyuMapping> mappings = loadIwyuMappings(paths);
  if (mappings.empty()) return;
  std::multimap<std::string, std::string> privateTo;
  for (const IwyuMapping& mapping : mappings) {
    if (!mapping.isSymbol && mapping.isPrivate) privateTo.emplace(mapping.from, mapping.to);
  }
  const std::multimap<std::string, FileId> files = filesBySpelling(graph);
  for (const IwyuMapping& mapping : mappings) {
    const std::vector<std::string> ends = publicEndsOf(mapping.to, privateTo);
    const auto mapFile = [&](FileId file) {
      IwyuPragmas& pragmas = index.files[file].pragmas;
      pragmas.isPrivate |= mapping.isPrivate;
      pragmas.publicHeaders.insert(pragmas.publicHeaders.end(), ends.begin(), ends.end());
    };
    if (mapping.isSymbol) {
      for (const std::string& header : ends) index.mappedSymbols.emplace_back(mapping.from, header);
    } else if (mapping.from.starts_with('@')) {
      const llvm::Regex pattern(concat("^(", mapping.from.substr(1), ")$"));
      for (const auto& [spelling, file] : files) {
        if (spelling != mapping.to && pattern.match(spelling)) mapFile(file);
      }
    } else {
      for (auto [at, end] = files.equal_range(mapping.from); at != end; ++at) mapFile(at->second);
    }
  }
  std::ranges::stable_sort(index.mappedSymbols, {}, &std::pair<std::string, std::string>::first);
}

}  // namespace layerlint
