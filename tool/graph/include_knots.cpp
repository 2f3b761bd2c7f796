#include "graph/include_knots.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace layerlint {
namespace {

using Admits = std::function<bool(IncludeId)>;

std::vector<Knot> knotsWithin(const Knot& whole, const Admits& admits) {
  std::vector<Arc> arcs;
  std::ranges::copy_if(whole.arcs, std::back_inserter(arcs),
                       [&](const Arc& arc) { return admits(arc.id); });
  return arcs.size() == whole.arcs.size() ? std::vector{whole} : findKnots(arcs);
}

/// A knot that one command sees, or that every reader does if `command` is kNone.
struct Sighting {
  Knot knot;
  CommandId command = kNone;
};

/// Takes a knot of the merged graph apart into those that are real.
class Untangler {
 public:
  Untangler(Readers& readers, const Knot& tangle, const std::function<bool(FileId)>& isOurs)
      : readers_(readers), graph_(readers.graph()), tangle_(tangle), isOurs_(isOurs) {
    for (const Arc& arc : tangle.arcs) {
      if (dependsOnCommand(graph_.include(arc.id))) dependent_.push_back(arc.id);
    }
  }

  void addKnotsTo(std::vector<IncludeKnot>& knots) {
    std::unordered_set<FileId> knotted;
    const std::vector<Sighting> active = sightings(true);
    for (const auto& [knot, command] : active) {
      knotted.insert(knot.members.begin(), knot.members.end());
    }
    const std::size_t first = knots.size();
    merge(active, true, knots);
    const auto isWhole = [&](const Sighting& sighting) {
      return sighting.knot.arcs.size() == tangle_.arcs.size();
    };
    if (std::ranges::any_of(active, isWhole)) return;
    std::vector<Sighting> apart;
    std::vector<Sighting> touching;
    for (Sighting& sighting : sightings(false)) {
      const bool touches = std::ranges::any_of(sighting.knot.members,
                                               [&](FileId file) { return knotted.contains(file); });
      (touches ? touching : apart).push_back(std::move(sighting));
    }
    addOuterKnots(touching, std::span(knots).subspan(first));
    merge(apart, false, knots);
  }

 private:
  void addOuterKnots(const std::vector<Sighting>& sightings, std::span<IncludeKnot> active) {
    std::unordered_map<FileId, IncludeKnot*> knotOf;
    for (IncludeKnot& knot : active) {
      for (const FileId file : knot.members) knotOf[file] = &knot;
    }
    std::vector<IncludeKnot> outer;
    merge(sightings, false, outer);
    for (IncludeKnot& knot : outer) {
      const auto shared =
          std::ranges::find_if(knot.members, [&](FileId file) { return knotOf.contains(file); });
      if (shared != knot.members.end()) knotOf.at(*shared)->outer.push_back(std::move(knot));
    }
  }

  bool isTaken(IncludeId id, CommandId command) const {
    const Include& include = graph_.include(id);
    if (!dependsOnCommand(include)) return isActive(include);
    return command != kNone && include.isTakenBy(command);
  }

  std::vector<Knot> knotsOf(CommandId command, bool active) {
    return knotsWithin(tangle_, [&](IncludeId id) {
      if (active) return isTaken(id, command);
      return !dependsOnCommand(graph_.include(id)) ||
             (command != kNone && readers_.couldTake(command, id));
    });
  }

  std::vector<Sighting> sightings(bool active) {
    std::vector<Sighting> seen;
    for (Knot& knot : knotsOf(kNone, active)) seen.push_back({std::move(knot)});
    if (dependent_.empty()) return seen;
    // For each kind of command, the knots that wait for one which reads them.
    std::map<std::pair<ConfigurationSet, std::vector<bool>>, std::vector<Knot>> waiting;
    readers_.forEachCandidate(tangle_.members, [&](CommandId command) {
      const auto [entry, isNew] = waiting.try_emplace(
          {readers_.configurationOf(command), readers_.signatureOf(command, dependent_)});
      if (isNew) entry->second = knotsOf(command, active);
      std::erase_if(entry->second, [&](const Knot& knot) {
        const bool isRead = std::ranges::any_of(
            knot.members, [&](FileId file) { return readers_.reads(command, file); });
        if (isRead) seen.push_back({knot, command});
        return isRead;
      });
      return false;
    });
    return seen;
  }

  /// Sightings that share a file are one knot, shown by the shortest cycle of any of them.
  void merge(const std::vector<Sighting>& sightings, bool active, std::vector<IncludeKnot>& knots) {
    std::unordered_set<IncludeId> seen;
    std::vector<const Knot*> parts;
    for (const auto& [knot, command] : sightings) {
      const std::size_t before = seen.size();
      for (const Arc& arc : knot.arcs) seen.insert(arc.id);
      if (seen.size() > before) parts.push_back(&knot);
    }
    std::vector<IncludeKnot> merged;
    std::unordered_map<FileId, std::size_t> indexOf;
    for (const Knot& knot : knotsWithin(tangle_, [&](IncludeId id) { return seen.contains(id); })) {
      for (const FileId file : knot.members) indexOf[file] = merged.size();
      merged.push_back({.members = knot.members, .cut = cutOf(knot)});
      std::ranges::copy_if(knot.members, std::back_inserter(merged.back().notOurs),
                           [&](FileId file) { return isOurs_ && !isOurs_(file); });
    }
    for (const Knot* part : parts) merged[indexOf.at(part->members.front())].parts.push_back(*part);
    for (const Sighting& sighting : sightings) {
      const FileId member = sighting.knot.members.front();
      IncludeKnot& knot = merged[indexOf.at(member)];
      if (active) {
        knot.configurations |= sighting.command == kNone
                                   ? graph_.file(member).readIn
                                   : readers_.configurationOf(sighting.command);
      }
      std::vector<IncludeId> cycle = shortestCycleOf(sighting.knot, isOurs_);
      if (cycle.empty() || (!knot.cycle.empty() && knot.cycle.size() <= cycle.size())) continue;
      const auto skipped =
          std::ranges::find_if(cycle, [&](IncludeId id) { return !isTaken(id, sighting.command); });
      if (!active) knot.inactiveHop = skipped != cycle.end() ? *skipped : cycle.front();
      knot.cycle = std::move(cycle);
    }
    for (IncludeKnot& knot : merged) {
      if (!knot.cycle.empty()) knots.push_back(std::move(knot));
    }
  }

  Readers& readers_;
  const Graph& graph_;
  const Knot& tangle_;
  const std::function<bool(FileId)>& isOurs_;
  std::vector<IncludeId> dependent_;
};

}  // namespace

std::vector<IncludeKnot> findFileKnots(Readers& readers, std::span<const IncludeId> includes,
                                       const std::function<bool(FileId)>& isOurs) {
  std::vector<Arc> arcs;
  for (const IncludeId id : includes) {
    const Include& include = readers.graph().include(id);
    if (isHop(include)) arcs.push_back({include.from, include.to, id});
  }
  std::vector<IncludeKnot> knots;
  for (const Knot& tangle : findKnots(arcs)) Untangler(readers, tangle, isOurs).addKnotsTo(knots);
  return knots;
}

std::vector<IncludeKnot> findGroupKnots(const Graph& graph, std::span<const Arc> arcs) {
  const auto counts = [&](IncludeId id) { return isActive(graph.include(id)); };
  std::vector<IncludeKnot> knots;
  for (const Knot& tangle : findKnots(arcs)) {
    const std::vector<Knot> active = knotsWithin(tangle, counts);
    for (const Knot& knot : active) {
      knots.push_back({.members = knot.members,
                       .cycle = shortestCycleOf(knot),
                       .cut = cutOf(knot),
                       .parts = {knot}});
    }
    if (!active.empty() && active.front().arcs.size() == tangle.arcs.size()) continue;
    const std::vector<IncludeId> cycle = shortestCycleOf(tangle);
    const auto skipped = std::ranges::find_if_not(cycle, counts);
    (active.empty() ? knots : knots.back().outer)
        .push_back({.members = tangle.members,
                    .cycle = cycle,
                    .cut = cutOf(tangle),
                    .inactiveHop = skipped != cycle.end() ? *skipped : cycle.front(),
                    .parts = {tangle}});
  }
  return knots;
}

}  // namespace layerlint
