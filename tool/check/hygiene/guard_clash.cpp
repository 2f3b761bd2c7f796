#include <algorithm>
#include <tuple>

#include "check/check_functions.h"
#include "graph/chains/translation_unit_view.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// Whether two lines of one file lie in different arms of an #if.
bool excludeEachOther(const SourceText& text, std::uint32_t one, std::uint32_t other) {
  for (auto first = text.includes[one].branch; first != kNone;
       first = text.branches[first].parent) {
    for (auto second = text.includes[other].branch; second != kNone;
         second = text.branches[second].parent) {
      if (text.branches[first].group == text.branches[second].group) return first != second;
    }
  }
  return false;
}

/// Whether an includer selects one of the two, by an #if or by the search path. Such headers share
/// a guard on purpose.
bool areAlternatives(const Graph& graph, const File& one, FileId other) {
  for (const IncludeId id : one.includedBy) {
    const Include& first = graph.include(id);
    const File& includer = graph.file(first.from);
    for (const IncludeId secondId : includer.includes) {
      const Include& second = graph.include(secondId);
      if (second.to != other || first.line == kNone || second.line == kNone ||
          first.status == EdgeStatus::Refuted || second.status == EdgeStatus::Refuted) {
        continue;
      }
      if (first.line == second.line || excludeEachOther(*includer.text, first.line, second.line)) {
        return true;
      }
    }
  }
  return false;
}

bool areReadTogether(TranslationUnitView& unitView, FileId one, FileId other) {
  bool together = false;
  unitView.forEachCandidate({&one, 1}, [&](CommandId command) {
    return together = unitView.reads(command, one) && unitView.reads(command, other);
  });
  return together;
}

/// Whether the files are versions of one header, of which a program needs only one.
bool areVersions(TranslationUnitView& unitView, FileId ownerId, FileId headerId) {
  const File& owner = unitView.graph().file(ownerId);
  const File& header = unitView.graph().file(headerId);
  if (fileName(owner.path) != fileName(header.path)) return false;
  // Installed, generated or copied.
  if (!owner.isProject() || owner.text->contentHash == header.text->contentHash) return true;
  // include/lib/lib.h and single_include/lib/lib.h.
  return fileName(parentPath(owner.path)) == fileName(parentPath(header.path)) &&
         !areReadTogether(unitView, ownerId, headerId);
}

bool guardsClash(TranslationUnitView& unitView, FileId owner, FileId header) {
  const Graph& graph = unitView.graph();
  return graph.file(owner).text->guardMacro() == graph.file(header).text->guardMacro() &&
         !areVersions(unitView, owner, header) &&
         !areAlternatives(graph, graph.file(header), owner);
}

Location guardOf(const File& file) {
  return {file.path, file.text->guardInfo.tested,
          static_cast<std::uint32_t>(file.text->guardMacro().size())};
}

Finding describe(const File& owner, const File& header) {
  return {
      .location = guardOf(header),
      .message = concat(header.name, " and ", owner.name, " have the same include guard '",
                        header.text->guardMacro(), "', so whichever is included second is skipped"),
      .notes = {{Note::Kind::Counterpart, guardOf(owner), "the other guard is here"}},
      .touched = {owner.path},
      .identity = {.subject = header.name, .object = owner.name}};
}

}  // namespace

std::vector<Finding> findGuardClashes(const CheckContext& context) {
  const Graph& graph = context.graph;
  // The macro's hash, whether the file is checked, and the file. Unchecked files sort first, so a
  // clash is reported in the file that the user can change.
  std::vector<std::tuple<std::uint64_t, bool, FileId>> guards;
  for (FileId id = 0; id < graph.files().size(); ++id) {
    const File& file = graph.file(id);
    if (file.text == nullptr || file.text->guardMacro().empty() || file.compiled) continue;
    if (file.text->guardInfo.guard == GuardInfo::Guard::Mismatched || isSourcePath(file.path))
      continue;
    guards.emplace_back(hashOf(file.text->guardMacro()), file.isProject() && !context.excluded[id],
                        id);
  }
  std::ranges::sort(guards);

  constexpr std::size_t kMostCompared = 16;
  TranslationUnitView unitView(graph);
  std::vector<Finding> findings;
  for (std::size_t first = 0, index = 0; index < guards.size(); ++index) {
    const auto [hash, isReportable, header] = guards[index];
    if (hash != std::get<0>(guards[first])) first = index;
    for (std::size_t at = first; isReportable && at < std::min(index, first + kMostCompared);
         ++at) {
      const FileId owner = std::get<2>(guards[at]);
      if (!guardsClash(unitView, owner, header)) continue;
      findings.push_back(describe(graph.file(owner), graph.file(header)));
      break;
    }
  }
  return findings;
}

}  // namespace layerlint
