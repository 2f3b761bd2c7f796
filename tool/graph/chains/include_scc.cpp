#include "graph/chains/include_scc.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "graph/algorithms/feedback_arcs.h"
#include "graph/algorithms/shortest_cycle.h"

namespace layerlint {
namespace {

using IncludeFilter = std::function<bool(IncludeId)>;

std::vector<StronglyConnectedComponent> sccsWithin(const StronglyConnectedComponent& whole,
                                                   const IncludeFilter& keeps) {
  std::vector<Arc> arcs;
  std::ranges::copy_if(whole.arcs, std::back_inserter(arcs),
                       [&](const Arc& arc) { return keeps(arc.id); });
  return arcs.size() == whole.arcs.size() ? std::vector{whole} : findSccs(arcs);
}

/// An SCC in the translation unit of one command or, if `command` is kNone, of every reader.
struct CommandScc {
  StronglyConnectedComponent scc;
  CommandId command = kNone;
};

/// Splits an SCC of the whole graph, which may join includes of different translation units, into
/// the SCCs that single translation units have.
class SccRefiner {
 public:
  SccRefiner(TranslationUnitView& view, const StronglyConnectedComponent& whole,
             const std::function<bool(FileId)>& isReportable)
      : view_(view), graph_(view.graph()), whole_(whole), isReportable_(isReportable) {
    for (const Arc& arc : whole.arcs) {
      if (dependsOnCommand(graph_.include(arc.id))) dependent_.push_back(arc.id);
      hasImports_ |= graph_.include(arc.id).importsModule();
    }
    if (hasImports_ && !dependent_.empty()) findHopsOfModules();
  }

  void addSccsTo(std::vector<IncludeScc>& sccs) {
    std::unordered_set<FileId> activeMembers;
    const std::vector<CommandScc> active = sccsOfAllCommands(true);
    for (const auto& [scc, command] : active) {
      activeMembers.insert(scc.members.begin(), scc.members.end());
    }
    const std::size_t first = sccs.size();
    merge(active, true, sccs);
    const auto isWhole = [&](const CommandScc& found) {
      return found.scc.arcs.size() == whole_.arcs.size();
    };
    if (std::ranges::any_of(active, isWhole)) return;
    std::vector<CommandScc> disjoint;
    std::vector<CommandScc> overlapping;
    for (CommandScc& found : sccsOfAllCommands(false)) {
      const bool overlaps = std::ranges::any_of(
          found.scc.members, [&](FileId file) { return activeMembers.contains(file); });
      (overlaps ? overlapping : disjoint).push_back(std::move(found));
    }
    addOuterSccs(overlapping, std::span(sccs).subspan(first));
    merge(disjoint, false, sccs);
  }

 private:
  /// A cycle through imports runs through the translation units of its modules, and only theirs.
  void findHopsOfModules() {
    for (const FileId member : whole_.members) {
      if (graph_.file(member).modules.empty()) continue;
      for (const CommandId command : view_.commandsOfModule(member, kNone)) {
        for (const IncludeId id : dependent_) {
          const Include& hop = graph_.include(id);
          if (hop.isTakenBy(command) && view_.reads(command, hop.from)) takenByModules_.insert(id);
        }
      }
    }
  }

  void addOuterSccs(const std::vector<CommandScc>& commandSccs, std::span<IncludeScc> active) {
    std::unordered_map<FileId, IncludeScc*> sccOf;
    for (IncludeScc& scc : active) {
      for (const FileId file : scc.members) sccOf[file] = &scc;
    }
    std::vector<IncludeScc> outer;
    merge(commandSccs, false, outer);
    for (IncludeScc& scc : outer) {
      const auto shared =
          std::ranges::find_if(scc.members, [&](FileId file) { return sccOf.contains(file); });
      if (shared != scc.members.end()) sccOf.at(*shared)->outer.push_back(std::move(scc));
    }
  }

  bool isTaken(IncludeId id, CommandId command) const {
    const Include& include = graph_.include(id);
    if (!dependsOnCommand(include)) return isActive(include);
    return command == kNone ? takenByModules_.contains(id) : include.isTakenBy(command);
  }

  std::vector<StronglyConnectedComponent> sccsOf(CommandId command, bool active) {
    return sccsWithin(whole_, [&](IncludeId id) {
      if (command != kNone && graph_.include(id).importsModule()) return false;
      if (active) return isTaken(id, command);
      return !dependsOnCommand(graph_.include(id)) ||
             (command == kNone ? hasImports_ : view_.couldTake(command, id));
    });
  }

  std::vector<CommandScc> sccsOfAllCommands(bool active) {
    std::vector<CommandScc> result;
    for (StronglyConnectedComponent& scc : sccsOf(kNone, active))
      result.push_back({std::move(scc)});
    if (dependent_.empty()) return result;
    // By configuration and signature, the SCCs of which no such command has yet been found to read
    // a member.
    std::map<std::pair<ConfigurationSet, std::vector<bool>>,
             std::vector<StronglyConnectedComponent>>
        waiting;
    view_.forEachCandidate(whole_.members, [&](CommandId command) {
      const auto [entry, isNew] = waiting.try_emplace(
          {view_.configurationOf(command), view_.signatureOf(command, dependent_)});
      if (isNew) entry->second = sccsOf(command, active);
      std::erase_if(entry->second, [&](const StronglyConnectedComponent& scc) {
        const bool isRead = std::ranges::any_of(
            scc.members, [&](FileId file) { return view_.reads(command, file); });
        if (isRead) result.push_back({scc, command});
        return isRead;
      });
      return false;
    });
    return result;
  }

  /// SCCs that share a file are reported as one, with the shortest cycle of any of them.
  void merge(const std::vector<CommandScc>& commandSccs, bool active,
             std::vector<IncludeScc>& sccs) {
    std::unordered_set<IncludeId> arcIds;
    std::vector<const StronglyConnectedComponent*> parts;
    for (const auto& [scc, command] : commandSccs) {
      const std::size_t before = arcIds.size();
      for (const Arc& arc : scc.arcs) arcIds.insert(arc.id);
      if (arcIds.size() > before) parts.push_back(&scc);
    }
    std::vector<IncludeScc> merged;
    std::unordered_map<FileId, std::size_t> indexOf;
    for (const StronglyConnectedComponent& scc :
         sccsWithin(whole_, [&](IncludeId id) { return arcIds.contains(id); })) {
      for (const FileId file : scc.members) indexOf[file] = merged.size();
      merged.push_back({.members = scc.members, .feedbackArcs = feedbackArcsOf(scc)});
      std::ranges::copy_if(scc.members, std::back_inserter(merged.back().unreportable),
                           [&](FileId file) { return isReportable_ && !isReportable_(file); });
    }
    for (const StronglyConnectedComponent* part : parts)
      merged[indexOf.at(part->members.front())].parts.push_back(*part);
    for (const CommandScc& found : commandSccs) {
      const FileId member = found.scc.members.front();
      IncludeScc& scc = merged[indexOf.at(member)];
      if (active) {
        scc.configurations |= found.command == kNone ? graph_.file(member).readIn
                                                     : view_.configurationOf(found.command);
      }
      std::vector<IncludeId> cycle = shortestCycleOf(found.scc, isReportable_);
      if (cycle.empty() || (!scc.cycle.empty() && scc.cycle.size() <= cycle.size())) continue;
      const auto skipped =
          std::ranges::find_if(cycle, [&](IncludeId id) { return !isTaken(id, found.command); });
      if (!active) scc.inactiveHop = skipped != cycle.end() ? *skipped : cycle.front();
      scc.cycle = std::move(cycle);
    }
    for (IncludeScc& scc : merged) {
      if (!scc.cycle.empty()) sccs.push_back(std::move(scc));
    }
  }

  TranslationUnitView& view_;
  const Graph& graph_;
  const StronglyConnectedComponent& whole_;
  const std::function<bool(FileId)>& isReportable_;
  std::vector<IncludeId> dependent_;
  bool hasImports_ = false;
  std::unordered_set<IncludeId> takenByModules_;  ///< Among `dependent_`.
};

}  // namespace

std::vector<IncludeScc> findFileSccs(TranslationUnitView& view, std::span<const IncludeId> includes,
                                     const std::function<bool(FileId)>& isReportable) {
  std::vector<Arc> arcs;
  for (const IncludeId id : includes) {
    const Include& include = view.graph().include(id);
    if (isHop(include)) arcs.push_back({include.from, include.to, id});
  }
  std::vector<IncludeScc> sccs;
  for (const StronglyConnectedComponent& whole : findSccs(arcs))
    SccRefiner(view, whole, isReportable).addSccsTo(sccs);
  return sccs;
}

std::vector<IncludeScc> findGroupSccs(const Graph& graph, std::span<const Arc> arcs) {
  const auto counts = [&](IncludeId id) { return isActive(graph.include(id)); };
  std::vector<IncludeScc> sccs;
  for (const StronglyConnectedComponent& whole : findSccs(arcs)) {
    const std::vector<StronglyConnectedComponent> active = sccsWithin(whole, counts);
    for (const StronglyConnectedComponent& scc : active) {
      sccs.push_back({.members = scc.members,
                      .cycle = shortestCycleOf(scc),
                      .feedbackArcs = feedbackArcsOf(scc),
                      .parts = {scc}});
    }
    if (!active.empty() && active.front().arcs.size() == whole.arcs.size()) continue;
    const std::vector<IncludeId> cycle = shortestCycleOf(whole);
    const auto skipped = std::ranges::find_if_not(cycle, counts);
    (active.empty() ? sccs : sccs.back().outer)
        .push_back({.members = whole.members,
                    .cycle = cycle,
                    .feedbackArcs = feedbackArcsOf(whole),
                    .inactiveHop = skipped != cycle.end() ? *skipped : cycle.front(),
                    .parts = {whole}});
  }
  return sccs;
}

}  // namespace layerlint
