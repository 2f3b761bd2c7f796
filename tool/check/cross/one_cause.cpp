#include "check/cross/one_cause.h"

#include <algorithm>
#include <set>
#include <span>
#include <tuple>

#include "graph/doxygen_evidence.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMostNotes = 5;

Finding findingFor(std::span<const Symptom> group) {
  const Symptom& first = group.front();
  const std::string count =
      group.size() == 1 ? ""
                        : concat(" (one of ", counted(group.size(), "case"), " with this cause)");
  Finding finding{.location = first.location,
                  .message = concat(first.what, count, ": ", first.why),
                  .identity = {.subject = first.file, .object = first.header}};
  if (first.isOnlyCounted) finding.countedIncludes = group.size();
  for (const Symptom& other : group.subspan(1)) {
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

bool isReportedOn(const CheckContext& subject, FileId file) {
  return file >= subject.excluded.size() || !subject.excluded[file];
}

bool onlyCountsOwnFaults(const CheckContext& subject, std::string_view check) {
  return subject.graph.doxygen->isOwnRun && !subject.rules.checks.contains(check);
}

std::vector<Finding> oneFindingPerCause(std::vector<Symptom> symptoms) {
  const auto key = [](const Symptom& symptom) {
    return std::tie(symptom.cause, symptom.location, symptom.header);
  };
  std::ranges::sort(symptoms, {}, key);
  const auto repeats = std::ranges::unique(symptoms, {}, key);
  symptoms.erase(repeats.begin(), repeats.end());
  std::vector<Finding> findings;
  for (auto first = symptoms.begin(); first != symptoms.end();) {
    const auto last =
        std::ranges::upper_bound(first, symptoms.end(), first->cause, {}, &Symptom::cause);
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

void blameAge(std::vector<Symptom>& symptoms) {
  std::set<std::string_view> files;
  for (const Symptom& symptom : symptoms) {
    if (symptom.cause.empty()) files.insert(symptom.file);
  }
  for (Symptom& symptom : symptoms) {
    if (symptom.cause.empty())
      symptom.cause = concat("age ", files.size() > kMostOutdatedFiles ? "" : symptom.file);
  }
}

}  // namespace layerlint
