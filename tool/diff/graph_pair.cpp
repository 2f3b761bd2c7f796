#include "diff/graph_pair.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "graph/chains/translation_unit_view.h"

namespace layerlint::diff {
namespace {

Side unmatchedSide(const Graph& graph, const Graph& other) {
  return {graph, other, std::vector(graph.files().size(), kNone),
          std::vector(graph.includes().size(), kNone), std::vector<bool>(graph.files().size())};
}

void matchFiles(std::span<const FileChange> changes, Side& before, Side& after) {
  const auto match = [&](FileId old, FileId now) {
    if (old == kNone || now == kNone || before.otherFile[old] != kNone ||
        after.otherFile[now] != kNone) {
      return;
    }
    before.otherFile[old] = now;
    after.otherFile[now] = old;
  };
  for (const FileChange& change : changes) {
    const FileId old = before.graph.findPath(change.before);
    const FileId now = after.graph.findPath(change.after);
    if (old != kNone) before.isChanged[old] = true;
    if (now != kNone) after.isChanged[now] = true;
    match(old, now);
  }
  for (FileId old = 0; old < before.graph.files().size(); ++old) {
    const File& file = before.graph.file(old);
    match(old, after.graph.findPath(file.path.empty() ? file.name : file.path));
  }
}

std::vector<IncludeId> hopsOf(const Graph& graph, FileId file) {
  std::vector<IncludeId> hops;
  std::ranges::copy_if(graph.file(file).includes, std::back_inserter(hops),
                       [&](IncludeId id) { return isHop(graph.include(id)); });
  return hops;
}

/// Where a file includes one header several times, the lines that have kept their place are
/// matched first, and then those that have kept their condition.
void matchIncludes(std::span<const IncludeId> old, std::span<const IncludeId> now, Side& before,
                   Side& after) {
  const auto match = [&](IncludeId one, IncludeId other) {
    before.otherInclude[one] = other;
    after.otherInclude[other] = one;
  };
  const auto tryMatch = [&](IncludeId one, IncludeId other) {
    const Include& first = before.graph.include(one);
    const Include& second = after.graph.include(other);
    if (before.otherFile[first.to] != second.to || first.status != second.status) return false;
    match(one, other);
    return true;
  };
  while (!old.empty() && !now.empty() && tryMatch(old.front(), now.front())) {
    old = old.subspan(1);
    now = now.subspan(1);
  }
  while (!old.empty() && !now.empty() && tryMatch(old.back(), now.back())) {
    old = old.first(old.size() - 1);
    now = now.first(now.size() - 1);
  }
  for (const bool byCondition : {true, false}) {
    const auto conditionOf = [&](const Graph& graph, IncludeId id) {
      return byCondition ? graph.conditionOf(graph.include(id)) : std::string();
    };
    std::multimap<std::pair<FileId, std::string>, IncludeId> unmatched;
    for (const IncludeId id : old) {
      if (before.otherInclude[id] != kNone) continue;
      const FileId to = before.otherFile[before.graph.include(id).to];
      unmatched.insert({{to, conditionOf(before.graph, id)}, id});
    }
    for (const IncludeId id : now) {
      if (after.otherInclude[id] != kNone) continue;
      const auto [first, last] =
          unmatched.equal_range({after.graph.include(id).to, conditionOf(after.graph, id)});
      if (first == last) continue;
      match(first->second, id);
      unmatched.erase(first);
    }
  }
}

}  // namespace

bool Side::isAdded(IncludeId id) const {
  return otherInclude[id] == kNone && isHop(graph.include(id));
}

bool Side::isNew(IncludeId id) const {
  if (otherInclude[id] == kNone) return isAdded(id);
  return isActive(graph.include(id)) && !isActive(other.include(otherInclude[id]));
}

GraphPair::GraphPair(const Graph& base, const Graph& branch, std::span<const FileChange> changes)
    : before(unmatchedSide(base, branch)), after(unmatchedSide(branch, base)) {
  matchFiles(changes, before, after);
  for (FileId old = 0; old < base.files().size(); ++old) {
    const FileId now = before.otherFile[old];
    if (now != kNone) matchIncludes(hopsOf(base, old), hopsOf(branch, now), before, after);
  }
}

}  // namespace layerlint::diff
