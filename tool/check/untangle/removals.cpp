#include "check/untangle/removals.h"

#include <algorithm>
#include <utility>

#include "graph/chains/translation_unit_view.h"
#include "support/sorted.h"

namespace layerlint {
namespace {

/// The need of a header that is no longer read has gone with it.
bool isUnmet(const Need& need, const std::vector<bool>& reach) {
  return (need.user == kNone || reach[need.user]) &&
         std::ranges::none_of(need.declaredIn, [&](FileId file) { return reach[file]; });
}

}  // namespace

Removals::Removals(Providers& providers, std::span<const IncludeId> candidates)
    : graph_(providers.graph()), isRemoved_(graph_.includes().size()) {
  std::vector<FileId> files;
  for (const IncludeId id : candidates) files.push_back(graph_.include(id).from);
  sortUnique(files);
  files = withIncluders(std::move(files));
  for (const IncludeId id : candidates) mark(id, true);
  for (const FileId file : files) {
    if (!providers.isOwn(file)) continue;
    const std::vector<bool> reach = reachOf(file);
    for (const Need& need : providers.needsOf(file)) {
      const auto isReached = [&](FileId header) { return reach[header]; };
      if (std::ranges::none_of(need.declaredIn, isReached)) atRisk_[file].push_back(&need);
    }
  }
  isRemoved_.assign(isRemoved_.size(), false);
}

std::vector<FileNeed> Removals::atRisk() const {
  std::vector<FileNeed> all;
  for (const auto& [file, needs] : atRisk_) {
    for (const Need* need : needs) all.push_back({file, need});
  }
  return all;
}

std::vector<FileNeed> Removals::lostWithout(IncludeId id) {
  const FileId from = graph_.include(id).from;
  const std::vector<FileId> files = withIncluders({from});
  const std::vector<bool> before = reachOf(from);
  mark(id, true);
  const std::vector<bool> after = reachOf(from);
  const auto mayBeLost = [&](const Need* need) {
    return std::ranges::any_of(need->declaredIn,
                               [&](FileId header) { return before[header] && !after[header]; });
  };
  std::vector<FileNeed> lost;
  for (const FileId file : files) {
    const auto needs = atRisk_.find(file);
    if (needs == atRisk_.end() || std::ranges::none_of(needs->second, mayBeLost)) continue;
    const std::vector<bool> reach = reachOf(file);
    for (const Need* need : needs->second) {
      if (mayBeLost(need) && isUnmet(*need, reach)) lost.push_back({file, need});
    }
  }
  mark(id, false);
  return lost;
}

void Removals::mark(IncludeId id, bool isRemoved) {
  const Include& include = graph_.include(id);
  for (const IncludeId edge : graph_.file(include.from).includes) {
    if (graph_.include(edge).line == include.line) isRemoved_[edge] = isRemoved;
  }
}

bool Removals::isFollowed(IncludeId id) const {
  const Include& include = graph_.include(id);
  return !isRemoved_[id] && isActive(include) && !include.importsModule();
}

std::vector<bool> Removals::reachOf(FileId file) const {
  std::vector<bool> reach(graph_.files().size());
  std::vector<FileId> queue = {file};
  reach[file] = true;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const IncludeId id : graph_.file(queue[next]).includes) {
      const FileId header = graph_.include(id).to;
      if (reach[header] || !isFollowed(id)) continue;
      reach[header] = true;
      queue.push_back(header);
    }
  }
  return reach;
}

std::vector<FileId> Removals::withIncluders(std::vector<FileId> files) const {
  std::vector<bool> isListed(graph_.files().size());
  for (const FileId file : files) isListed[file] = true;
  for (std::size_t next = 0; next < files.size(); ++next) {
    for (const IncludeId id : graph_.file(files[next]).includedBy) {
      const FileId includer = graph_.include(id).from;
      if (isListed[includer] || !isFollowed(id)) continue;
      isListed[includer] = true;
      files.push_back(includer);
    }
  }
  return files;
}

}  // namespace layerlint
