#include "check/links/missing_links.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "check/run_checks.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kMostLinkExamples = 3;

Finding joined(std::vector<Finding> includes) {
  // The finding goes to an include that needs a public link, so that its remedy serves all.
  std::ranges::stable_partition(includes, [](const Finding& one) { return one.link->isPublic; });
  Finding finding = includes.front();
  const MissingLink& link = *finding.link;
  finding.identity = {.subject = "target:" + link.user, .object = "target:" + link.owner};
  if (includes.size() == 1) return finding;

  std::set<std::string_view> files;
  std::vector<Note> examples;
  for (const Finding& one : includes) {
    finding.touched.insert(finding.touched.end(), one.touched.begin(), one.touched.end());
    const bool isNewFile = files.insert(one.location.path).second;
    if (isNewFile && files.size() > 1 && examples.size() < kMostLinkExamples) {
      examples.push_back({.location = one.location, .message = "also here: " + one.link->header});
    }
  }
  sortUnique(finding.touched);
  finding.message +=
      concat(": ", counted(includes.size(), "include"), " in ", counted(files.size(), "file"));
  finding.notes.insert(finding.notes.end(), examples.begin(), examples.end());
  return finding;
}

}  // namespace

void groupMissingLinks(std::vector<Finding>& findings) {
  std::map<std::tuple<std::string, std::string, Severity>, std::vector<Finding>> byPair;
  std::vector<Finding> grouped;
  for (Finding& finding : findings) {
    const bool isJoined = finding.link != nullptr && finding.suppression == SuppressionKind::None;
    std::vector<Finding>& list =
        isJoined ? byPair[{finding.link->user, finding.link->owner, finding.severity}] : grouped;
    list.push_back(std::move(finding));
  }
  for (auto& [pair, includes] : byPair) grouped.push_back(joined(std::move(includes)));
  if (!byPair.empty()) sortFindings(grouped);
  findings = std::move(grouped);
}

}  // namespace layerlint
