#include "check/cross/discrepancy.h"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "graph/doxygen_evidence.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMostNotes = 5;

Finding findingFor(std::span<const Discrepancy> group) {
  const Discrepancy& first = group.front();
  const std::string count =
      group.size() == 1 ? ""
                        : concat(" (one of ", counted(group.size(), "case"), " with this cause)");
  Finding finding{.location = first.location,
                  .message = concat(first.what, count, ": ", first.why),
                  .identity = {.subject = first.file, .object = first.header}};
  if (first.isOnlyCounted) finding.countedIncludes = group.size();
  for (const Discrepancy& other : group.subspan(1)) {
    if (finding.notes.size() < kMostNotes) {
      finding.notes.push_back(
          {Note::Kind::Detail, other.location, concat("likewise, ", other.what)});
    }
    if (finding.touched.empty() || finding.touched.back() != other.location.path) {
      finding.touched.push_back(other.location.path);
    }
  }
  return finding;
}

}  // namespace

bool isReportedOn(const CheckContext& context, FileId file) {
  return file >= context.excluded.size() || !context.excluded[file];
}

bool onlyCountsOwnRun(const CheckContext& context, std::string_view check) {
  return context.graph.doxygen->isOwnRun && !context.rules.checks.contains(check);
}

std::vector<Finding> oneFindingPerCause(std::vector<Discrepancy> discrepancies) {
  const auto key = [](const Discrepancy& discrepancy) {
    return std::tie(discrepancy.cause, discrepancy.location, discrepancy.header);
  };
  std::ranges::sort(discrepancies, {}, key);
  const auto repeats = std::ranges::unique(discrepancies, {}, key);
  discrepancies.erase(repeats.begin(), repeats.end());
  std::vector<Finding> findings;
  for (auto first = discrepancies.begin(); first != discrepancies.end();) {
    const auto last =
        std::ranges::upper_bound(first, discrepancies.end(), first->cause, {}, &Discrepancy::cause);
    findings.push_back(findingFor({first, last}));
    first = last;
  }
  return findings;
}

std::vector<Finding> withRemedyForOwnRun(std::vector<Finding> findings, std::string_view check,
                                         const Graph& graph) {
  if (!graph.doxygen->isOwnRun) return findings;
  for (Finding& finding : findings) {
    finding.notes.push_back(
        {Note::Kind::Detail, finding.location,
         concat(
             "the rules took the compiler's word; give --doxygen a Doxyfile of your own, or set '",
             check, ": off' under 'checks'")});
  }
  return findings;
}

void groupOutdated(std::vector<Discrepancy>& discrepancies) {
  std::set<std::string_view> files;
  for (const Discrepancy& discrepancy : discrepancies) {
    if (discrepancy.cause.empty()) files.insert(discrepancy.file);
  }
  for (Discrepancy& discrepancy : discrepancies) {
    if (discrepancy.cause.empty())
      discrepancy.cause = concat("age ", files.size() > kMostOutdatedFiles ? "" : discrepancy.file);
  }
}

}  // namespace layerlint
