#include "check/participants.h"

#include <algorithm>
#include <unordered_set>

namespace layerlint {
namespace {

using Includers = std::unordered_multimap<FileId, FileId>;

/// For each file that leads to one of `goals`, which of them.
std::unordered_map<FileId, FileId> goalsAhead(const Includers& includers,
                                              std::vector<FileId> goals) {
  std::unordered_map<FileId, FileId> ahead;
  for (const FileId goal : goals) ahead.emplace(goal, goal);
  for (std::size_t next = 0; next < goals.size(); ++next) {
    const FileId goal = ahead.at(goals[next]);
    const auto [first, last] = includers.equal_range(goals[next]);
    for (auto entry = first; entry != last; ++entry) {
      if (ahead.emplace(entry->second, goal).second) goals.push_back(entry->second);
    }
  }
  return ahead;
}

/// Looks at the active chains and hops alone, or else at the inactive chains and all hops.
std::unordered_map<FileId, FileId> selectedOnWays(const Subject& subject,
                                                  std::span<const Chain> chains,
                                                  const ChainQuery& query, bool active) {
  const Graph& graph = subject.graph;
  std::vector<FileId> files;
  std::unordered_set<FileId> seen;
  const auto visit = [&](FileId file) {
    if (seen.insert(file).second) files.push_back(file);
  };
  for (const Chain& chain : chains) {
    if (chain.isActive() == active) visit(graph.include(chain.hops.front()).to);
  }
  Includers includers;
  std::vector<FileId> ends;
  std::size_t next = 0;
  while (next < files.size()) {
    const FileId file = files[next++];
    if (query.isEnd(file)) {
      ends.push_back(file);
      continue;
    }
    for (const IncludeId id : graph.file(file).includes) {
      const Include& include = graph.include(id);
      if (!(active ? isActive(include) : isHop(include)) || !query.follows(id)) continue;
      includers.emplace(include.to, file);
      visit(include.to);
    }
  }
  const auto live = goalsAhead(includers, std::move(ends));
  std::erase_if(files,
                [&](FileId file) { return !subject.selected[file] || !live.contains(file); });
  return goalsAhead(includers, std::move(files));
}

}  // namespace

ChainParticipants::ChainParticipants(const Subject& subject, std::span<const Chain> chains,
                                     const ChainQuery& query)
    : graph_(subject.graph) {
  if (subject.selected.empty()) return;
  onActiveWay_ = selectedOnWays(subject, chains, query, true);
  onAnyWay_ = selectedOnWays(subject, chains, query, false);
}

void ChainParticipants::touch(const Chain& chain, Finding& finding) const {
  const auto& selected = chain.isActive() ? onActiveWay_ : onAnyWay_;
  const auto found = selected.find(graph_.include(chain.hops.front()).to);
  if (found != selected.end()) finding.touched.push_back(graph_.file(found->second).path);
}

void touchIncludedFiles(const Subject& subject, std::vector<Finding>& findings) {
  if (subject.selected.empty() || std::ranges::none_of(findings, &Finding::spansIncludes)) return;
  const Graph& graph = subject.graph;
  Includers includers;
  for (const Include& include : graph.includes()) {
    if (isActive(include) || include.standing == Standing::Reached) {
      includers.emplace(include.to, include.from);
    }
  }
  std::vector<FileId> selected;
  for (FileId file = 0; file < graph.files().size(); ++file) {
    if (subject.selected[file]) selected.push_back(file);
  }
  const auto ahead = goalsAhead(includers, std::move(selected));
  for (Finding& finding : findings) {
    if (!finding.spansIncludes) continue;
    const auto found = ahead.find(graph.findPath(finding.location.path));
    if (found != ahead.end()) finding.touched.push_back(graph.file(found->second).path);
  }
}

}  // namespace layerlint
