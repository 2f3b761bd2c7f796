#include "check/rules/groups.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "support/text.h"

namespace layerlint {
namespace {

void reportSharedFile(const Group& one, const Group& other, FileId file, RuleRun& run) {
  run.reportError(
      concat(one.describe(), " and ", other.describe(), " both hold ", run.graph().file(file).name,
             ", and neither lies inside the other; take the file out of one with \"!...\""));
}

/// Several targets may compile one file. Each of them may use it, so it counts for the lowest, and
/// among siblings for none.
void shareFiles(const std::vector<Group>& groups, std::uint32_t index,
                std::vector<std::uint32_t>& groupOf, std::map<FileId, std::uint32_t>& tiedRanks) {
  const std::uint32_t rank = groups[index].rank;
  for (const FileId file : groups[index].files) {
    std::uint32_t& owner = groupOf[file];
    const auto tie = tiedRanks.find(file);
    if (owner == kNone && tie != tiedRanks.end() && tie->second >= rank) continue;
    if (owner == kNone || !groups[owner].set->hasTargets || groups[owner].rank < rank) {
      owner = index;
    } else if (groups[owner].rank == rank) {
      owner = kNone;
      tiedRanks[file] = rank;
    }
  }
}

}  // namespace

void addSiblings(const FileSet& set, std::uint32_t rank, std::vector<Group>& groups) {
  if (set.capture.empty()) groups.push_back({&set, {}, set.files, rank});
  for (const auto& [name, files] : set.named) groups.push_back({&set, name, files, rank});
}

std::vector<std::uint32_t> partition(const std::vector<Group>& groups, RuleRun& run) {
  std::vector<std::uint32_t> order(groups.size());
  std::iota(order.begin(), order.end(), 0);
  const auto sizeOf = [&](std::uint32_t group) {
    return group == kNone ? SIZE_MAX : groups[group].files.size();
  };
  std::ranges::sort(order, std::greater(),
                    [&](std::uint32_t group) { return std::pair(sizeOf(group), kNone - group); });
  std::vector<std::uint32_t> groupOf(run.graph().files().size(), kNone);
  std::map<FileId, std::uint32_t> tiedRanks;
  // Larger groups come first, so all files of a properly nested group have the same owner here.
  for (const std::uint32_t index : order) {
    const std::span<const FileId> files = groups[index].files;
    if (files.empty()) continue;
    const FileId shared =
        std::ranges::min(files, {}, [&](FileId file) { return sizeOf(groupOf[file]); });
    const std::uint32_t owner = groupOf[shared];
    const bool isNested =
        std::ranges::all_of(files, [&](FileId file) { return groupOf[file] == owner; });
    if (groups[index].set->hasTargets &&
        (owner == kNone || (!isNested && groups[owner].set->hasTargets))) {
      shareFiles(groups, index, groupOf, tiedRanks);
      continue;
    }
    if (sizeOf(owner) == files.size() || !isNested) {
      reportSharedFile(groups[owner], groups[index], shared, run);
      return {};
    }
    for (const FileId file : files) groupOf[file] = index;
  }
  return groupOf;
}

bool isInside(std::span<const FileId> inner, std::span<const FileId> outer) {
  return inner.size() < outer.size() && std::ranges::includes(outer, inner);
}

bool reportIfOverlapping(const Group& one, const Group& other, RuleRun& run) {
  if (one.set->hasTargets && other.set->hasTargets) return false;
  const auto [smaller, larger] = one.files.size() <= other.files.size()
                                     ? std::pair(one.files, other.files)
                                     : std::pair(other.files, one.files);
  const auto isShared = [outer = larger](FileId file) {
    return std::ranges::binary_search(outer, file);
  };
  const auto shared = std::ranges::find_if(smaller, isShared);
  if (shared == smaller.end() || std::ranges::all_of(smaller, isShared)) return false;
  reportSharedFile(one, other, *shared, run);
  return true;
}

void forEachPair(const FileSet& one, const FileSet& other,
                 const std::function<void(const Group&, const Group&)>& visit) {
  const Group whole = {&other, {}, other.files};
  if (!one.unnamed.empty()) visit({&one, {}, one.unnamed}, whole);
  for (const auto& [name, files] : one.named) {
    if (other.capture == one.capture) {
      visit({&one, name, files}, {&other, name, other.filesFor(name)});
    } else {
      visit({&one, name, files}, whole);
    }
  }
}

}  // namespace layerlint
