#include "graph/chains/include_scc.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace layerlint {
namespace {

using Admits = std::function<bool(IncludeId)>;

std::vector<StronglyConnectedComponent> sccsWithin(const StronglyConnectedComponent& whole,
                                                   const Admits& admits) {
  std::vector<Arc> arcs;
  std::ranges::copy_if(whole.arcs, std::back_inserter(arcs),
                       [&](const Arc& arc) { return admits(arc.id); });
  return arcs.size() == whole.arcs.size() ? std::vector{whole} : findSccs(arcs);
}

/// A knot that one command sees, or that every reader does if `command` is kNone.
struct Sighting {
  StronglyConnectedComponent scc;
  CommandId command = kNone;
};

/// Takes a knot of the merged graph apart into those that are real.
class Untangler {
 public:
  Untangler(TranslationUnitView& readers, const StronglyConnectedComponent& tangle,
            const std::function<bool(FileId)>& isOurs)
      : readers_(readers), graph_(readers.graph()), tangle_(tangle), isOurs_(isOurs) {
    for (const Arc& arc : tangle.arcs) {
      if (dependsOnCommand(graph_.include(arc.id))) dependent_.push_back(arc.id);
    }
  }

  void addSccsTo(std::vector<IncludeScc>& sccs) {
    std::unordered_set<FileId> knotted;
    const std::vector<Sighting> active = sightings(true);
    for (const auto& [scc, command] : active) {
      knotted.insert(scc.members.begin(), scc.members.end());
    }
    const std::size_t first = sccs.size();
    merge(active, true, sccs);
    const auto isWhole = [&](const Sighting& sighting) {
      return sighting.scc.arcs.size() == tangle_.arcs.size();
    };
    if (std::ranges::any_of(active, isWhole)) return;
    std::vector<Sighting> apart;
    std::vector<Sighting> touching;
    for (Sighting& sighting : sightings(false)) {
      const bool touches = std::ranges::any_of(sighting.scc.members,
                                               [&](FileId file) { return knotted.contains(file); });
      (touches ? touching : apart).push_back(std::move(sighting));
    }
    addOuterSccs(touching, std::span(sccs).subspan(first));
    merge(apart, false, sccs);
  }

 private:
  void addOuterSccs(const std::vector<Sighting>& sightings, std::span<IncludeScc> active) {
    std::unordered_map<FileId, IncludeScc*> sccOf;
    for (IncludeScc& scc : active) {
      for (const FileId file : scc.members) sccOf[file] = &scc;
    }
    std::vector<IncludeScc> outer;
    merge(sightings, false, outer);
    for (IncludeScc& scc : outer) {
      const auto shared =
          std::ranges::find_if(scc.members, [&](FileId file) { return sccOf.contains(file); });
      if (shared != scc.members.end()) sccOf.at(*shared)->outer.push_back(std::move(scc));
    }
  }

  bool isTaken(IncludeId id, CommandId command) const {
    const Include& include = graph_.include(id);
    if (!dependsOnCommand(include)) return isActive(include);
    return command != kNone && include.isTakenBy(command);
  }

  std::vector<StronglyConnectedComponent> sccsOf(CommandId command, bool active) {
    return sccsWithin(tangle_, [&](IncludeId id) {
      if (active) return isTaken(id, command);
      return !dependsOnCommand(graph_.include(id)) ||
             (command != kNone && readers_.couldTake(command, id));
    });
  }

  std::vector<Sighting> sightings(bool active) {
    std::vector<Sighting> seen;
    for (StronglyConnectedComponent& scc : sccsOf(kNone, active)) seen.push_back({std::move(scc)});
    if (dependent_.empty()) return seen;
    // For each kind of command, the knots that wait for one which reads them.
    std::map<std::pair<ConfigurationSet, std::vector<bool>>,
             std::vector<StronglyConnectedComponent>>
        waiting;
    readers_.forEachCandidate(tangle_.members, [&](CommandId command) {
      const auto [entry, isNew] = waiting.try_emplace(
          {readers_.configurationOf(command), readers_.signatureOf(command, dependent_)});
      if (isNew) entry->second = sccsOf(command, active);
      std::erase_if(entry->second, [&](const StronglyConnectedComponent& scc) {
        const bool isRead = std::ranges::any_of(
            scc.members, [&](FileId file) { return readers_.reads(command, file); });
        if (isRead) seen.push_back({scc, command});
        return isRead;
      });
      return false;
    });
    return seen;
  }

  /// Sightings that share a file are one knot, shown by the shortest cycle of any of them.
  void merge(const std::vector<Sighting>& sightings, bool active, std::vector<IncludeScc>& sccs) {
    std::unordered_set<IncludeId> seen;
    std::vector<const StronglyConnectedComponent*> parts;
    for (const auto& [scc, command] : sightings) {
      const std::size_t before = seen.size();
      for (const Arc& arc : scc.arcs) seen.insert(arc.id);
      if (seen.size() > before) parts.push_back(&scc);
    }
    std::vector<IncludeScc> merged;
    std::unordered_map<FileId, std::size_t> indexOf;
    for (const StronglyConnectedComponent& scc :
         sccsWithin(tangle_, [&](IncludeId id) { return seen.contains(id); })) {
      for (const FileId file : scc.members) indexOf[file] = merged.size();
      merged.push_back({.members = scc.members, .cut = cutOf(scc)});
      std::ranges::copy_if(scc.members, std::back_inserter(merged.back().notOurs),
                           [&](FileId file) { return isOurs_ && !isOurs_(file); });
    }
    for (const StronglyConnectedComponent* part : parts)
      merged[indexOf.at(part->members.front())].parts.push_back(*part);
    for (const Sighting& sighting : sightings) {
      const FileId member = sighting.scc.members.front();
      IncludeScc& scc = merged[indexOf.at(member)];
      if (active) {
        scc.configurations |= sighting.command == kNone
                                  ? graph_.file(member).readIn
                                  : readers_.configurationOf(sighting.command);
      }
      std::vector<IncludeId> cycle = shortestCycleOf(sighting.scc, isOurs_);
      if (cycle.empty() || (!scc.cycle.empty() && scc.cycle.size() <= cycle.size())) continue;
      const auto skipped =
          std::ranges::find_if(cycle, [&](IncludeId id) { return !isTaken(id, sighting.command); });
      if (!active) scc.inactiveHop = skipped != cycle.end() ? *skipped : cycle.front();
      scc.cycle = std::move(cycle);
    }
    for (IncludeScc& scc : merged) {
      if (!scc.cycle.empty()) sccs.push_back(std::move(scc));
    }
  }

  TranslationUnitView& readers_;
  const Graph& graph_;
  const StronglyConnectedComponent& tangle_;
  const std::function<bool(FileId)>& isOurs_;
  std::vector<IncludeId> dependent_;
};

}  // namespace

std::vector<IncludeScc> findFileSccs(TranslationUnitView& readers,
                                     std::span<const IncludeId> includes,
                                     const std::function<bool(FileId)>& isOurs) {
  std::vector<Arc> arcs;
  for (const IncludeId id : includes) {
    const Include& include = readers.graph().include(id);
    if (isHop(include)) arcs.push_back({include.from, include.to, id});
  }
  std::vector<IncludeScc> sccs;
  for (const StronglyConnectedComponent& tangle : findSccs(arcs))
    Untangler(readers, tangle, isOurs).addSccsTo(sccs);
  return sccs;
}

std::vector<IncludeScc> findGroupSccs(const Graph& graph, std::span<const Arc> arcs) {
  const auto counts = [&](IncludeId id) { return isActive(graph.include(id)); };
  std::vector<IncludeScc> sccs;
  for (const StronglyConnectedComponent& tangle : findSccs(arcs)) {
    const std::vector<StronglyConnectedComponent> active = sccsWithin(tangle, counts);
    for (const StronglyConnectedComponent& scc : active) {
      sccs.push_back({.members = scc.members,
                      .cycle = shortestCycleOf(scc),
                      .cut = cutOf(scc),
                      .parts = {scc}});
    }
    if (!active.empty() && active.front().arcs.size() == tangle.arcs.size()) continue;
    const std::vector<IncludeId> cycle = shortestCycleOf(tangle);
    const auto skipped = std::ranges::find_if_not(cycle, counts);
    (active.empty() ? sccs : sccs.back().outer)
        .push_back({.members = tangle.members,
                    .cycle = cycle,
                    .cut = cutOf(tangle),
                    .inactiveHop = skipped != cycle.end() ? *skipped : cycle.front(),
                    .parts = {tangle}});
  }
  return sccs;
}

}  // namespace layerlint
