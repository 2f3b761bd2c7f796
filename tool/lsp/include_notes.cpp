#include "lsp/include_notes.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "check/chain_findings.h"
#include "check/file_sets.h"
#include "check/untangle/work_list.h"
#include "graph/symbol_index.h"
#include "support/text.h"

namespace layerlint::lsp {
namespace {

constexpr std::size_t kMostSymbolsListed = 20;

/// In the order of the file, the names that it spells first. A class stands for its members.
std::string symbolsOf(const Providers& providers, std::vector<Need> needs) {
  std::ranges::stable_partition(needs, [](const Need& need) { return !need.isIndirect; });
  std::vector<std::string> names;
  for (const Need& need : needs) {
    const std::string& name = providers.symbolOf(need).name;
    const auto covers = [&](const std::string& other) {
      return name == other || name.starts_with(other + "::");
    };
    const bool isNamespace = providers.symbolOf(need).kind == Symbol::Kind::Namespace;
    if (std::ranges::none_of(names, covers))
      names.push_back(isNamespace ? "namespace " + name : name);
  }
  if (names.size() <= kMostSymbolsListed) return join(names, ", ");
  const std::size_t more = names.size() - kMostSymbolsListed;
  names.resize(kMostSymbolsListed);
  return concat(join(names, ", "), " and ", more, " more");
}

std::vector<std::string> describeUse(const Providers& providers, const IncludeUse& use) {
  using enum IncludeUse::Verdict;
  std::vector<std::string> lines;
  if (!use.provided.empty()) lines.push_back("Used for: " + symbolsOf(providers, use.provided));
  if (use.verdict == Unused) lines.emplace_back("Unused: this file uses nothing that it provides");
  if (!use.reason.empty()) {
    lines.push_back((use.verdict == Unknown ? "Its use is unknown: " : "Stays: ") + use.reason);
  }
  if (!use.relied.empty()) lines.push_back("Also brings: " + symbolsOf(providers, use.relied));
  return lines;
}

}  // namespace

IncludeNotes::IncludeNotes(const Graph& graph, const Rules& rules, const Targets& targets) {
  const auto linesOf = [&](IncludeId id) -> std::vector<std::string>& {
    const Include& include = graph.include(id);
    return notesOf(graph.file(include.from)).hoverLines[graph.locationOf(include).position.line];
  };
  Providers providers(graph, FileSets(graph, rules, targets).excluded());
  for (FileId file = 0; file < graph.files().size(); ++file) {
    if (!providers.isOwn(file)) continue;
    const std::vector<IncludeUse> uses = includeUsesOf(providers, file);
    for (const IncludeUse& use : uses) {
      linesOf(use.include) = describeUse(providers, use);
      if (use.verdict == IncludeUse::Verdict::Unused || onlyNamesClasses(providers, use)) {
        addOffered(providers, use.include, uses);
      }
    }
  }
  const std::vector<WorkItem> items =
      workListFor(graph, rules, targets, findViolations(graph, rules, targets));
  for (const WorkItem& item : items) {
    linesOf(item.include).push_back(concat("For ", listOf(item.rules), ": ", titleOf(graph, item)));
    addOffered(providers, item.include, {});
  }
  for (Finding& remedy : fixesFor(graph, items)) {
    notesOf(graph.file(graph.findPath(remedy.location.path))).remedies.push_back(std::move(remedy));
  }
}

/// Leaves out what the file also gets by one of `uses` that stays.
void IncludeNotes::addOffered(Providers& providers, IncludeId id,
                              const std::vector<IncludeUse>& uses) {
  const Graph& graph = providers.graph();
  const Include& include = graph.include(id);
  const auto [offered, isNew] = notesOf(graph.file(include.from))
                                    .offered.try_emplace(graph.locationOf(include).position.line);
  if (!isNew) return;
  for (const FileId file : providers.reachOf(include.to)) {
    const auto bringsItToo = [&](const IncludeUse& other) {
      return other.include != id && other.verdict != IncludeUse::Verdict::Unused &&
             providers.reaches(graph.include(other.include).to, file);
    };
    if (file != include.to &&
        (!providers.isMeantForUsers(file) || std::ranges::any_of(uses, bringsItToo))) {
      continue;
    }
    offered->second.push_back(file);
    declared_.try_emplace(file, providers.index().files[file].declared);
  }
}

bool IncludeNotes::mayNowBeUsed(const std::string& path, std::uint32_t line,
                                const UnsavedEdits& edits) const {
  const auto notes = files_.find(path);
  if (notes == files_.end()) return false;
  const auto offered = notes->second.offered.find(line);
  return offered != notes->second.offered.end() &&
         std::ranges::any_of(offered->second,
                             [&](FileId file) { return edits.addsAnyOf(declared_.at(file)); });
}

IncludeNotes::OfFile IncludeNotes::afterEdits(const std::string& path,
                                              const UnsavedEdits& edits) const {
  OfFile now;
  const auto notes = files_.find(path);
  if (notes == files_.end()) return now;
  for (const auto& [line, texts] : notes->second.hoverLines) {
    const std::optional<std::uint32_t> present = edits.lineNow(line);
    if (!present || texts.empty()) continue;
    std::vector<std::string>& lines = now.hoverLines[*present];
    if (mayNowBeUsed(path, line, edits)) {
      lines = {"Your edits may use it; save the file to see"};
    } else {
      lines = texts;
      lines.emplace_back("That is without your latest edits");
    }
  }
  for (const Finding& remedy : notes->second.remedies) {
    if (mayNowBeUsed(path, remedy.location.position.line, edits)) continue;
    if (std::optional<Finding> moved = edits.moved(remedy))
      now.remedies.push_back(std::move(*moved));
  }
  return now;
}

IncludeNotes::OfFile& IncludeNotes::notesOf(const File& file) {
  OfFile& notes = files_[file.path];
  notes.contentHash = file.text != nullptr ? file.text->contentHash : 0;
  return notes;
}

const IncludeNotes::OfFile* IncludeNotes::find(const Graph& current,
                                               const std::string& path) const {
  const auto notes = files_.find(path);
  const FileId file = current.findPath(path);
  const bool isCurrent = notes != files_.end() && file != kNone &&
                         current.file(file).text != nullptr &&
                         current.file(file).text->contentHash == notes->second.contentHash;
  return isCurrent ? &notes->second : nullptr;
}

}  // namespace layerlint::lsp
