// SARIF for GitHub code scanning, which ignores `suppressions` and refuses a log past its limits.
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>

#include <algorithm>

#include "report/formats.h"
#include "report/formats/sarif.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// GitHub shows no more than these.
constexpr std::size_t kMostResults = 5000;
constexpr std::size_t kMostLocations = 100;
constexpr std::size_t kLongestDescription = 1024;

/// It takes 10 MB after gzip. The margin is for the fingerprints that its upload action adds.
constexpr std::size_t kLargestUpload = 9'000'000;

bool fitsInAnUpload(const std::string& log) {
  if (log.size() <= kLargestUpload) return true;
  if (!llvm::compression::zlib::isAvailable()) return false;
  llvm::SmallVector<std::uint8_t> compressed;
  llvm::compression::zlib::compress(llvm::arrayRefFromStringRef(log), compressed);
  return compressed.size() <= kLargestUpload;
}

}  // namespace

std::string renderGithubSarif(const Report& report) {
  SarifSelection selection{.mostNotes = kMostLocations - 1,
                           .longestDescription = kLongestDescription};
  std::vector<std::size_t>& kept = selection.findings;
  for (std::size_t index = 0; index < report.findings.size(); ++index) {
    if (isShown(report.findings[index])) kept.push_back(index);
  }
  std::ranges::stable_sort(kept, {}, [&](std::size_t index) {
    const Finding& finding = report.findings[index];
    return std::pair(finding.severity != Severity::Error, !finding.isGap);
  });
  const std::size_t total = kept.size();
  for (std::size_t most = kMostResults;; most = kept.size() / 2) {
    if (total > most) {
      kept.resize(most);
      selection.notification =
          concat("This log leaves out ", counted(total - most, "finding"),
                 ", to keep within GitHub's limits. The other formats of layerlint have them all.");
    }
    std::string log = sarifLogOf(report, selection);
    if (kept.empty() || fitsInAnUpload(log)) return log;
  }
}

}  // namespace layerlint
