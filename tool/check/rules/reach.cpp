#include "check/rules/reach.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <unordered_set>

#include "check/chain_findings.h"
#include "check/participants.h"
#include "check/rules/symbol_uses.h"
#include "graph/chains/chains.h"
#include "support/text.h"

namespace layerlint {
namespace {

class ReachCheck {
 public:
  ReachCheck(const Ranking& ranking, RuleRun& run)
      : ranking_(ranking), groups_(ranking.groups), run_(run), graph_(run.graph()) {}

  void run() {
    noteWhetherRuleCanFail();
    if (!ranking_.direct && ranking_.mayLeadToEnd == nullptr) findReachedGroups();
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
      if (!groups_[group].isChecked) continue;
      checkGroup(group);
      if (run_.rule().symbols) checkSymbols(group);
    }
    if (!ranking_.direct) checkMaps();
  }

 private:
  bool forbids(std::uint32_t group, std::uint32_t other) const {
    return other != kNone && other != group && groups_[other].rank <= groups_[group].rank;
  }

  void noteWhetherRuleCanFail() {
    // If any group with files is forbidden to another, one of the two of lowest rank is.
    std::vector<std::uint32_t> lowest;
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
      if (groups_[group].set->hasSpellings || !groups_[group].files.empty())
        lowest.push_back(group);
    }
    std::ranges::sort(lowest, {}, [&](std::uint32_t group) { return groups_[group].rank; });
    lowest.resize(std::min<std::size_t>(lowest.size(), 2));
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
      const auto isForbidden = [&](std::uint32_t other) { return forbids(group, other); };
      if (!groups_[group].isChecked || std::ranges::none_of(lowest, isForbidden)) continue;
      for (const FileId file : filesOwnedBy(group)) run_.couldFailIn(file);
    }
  }

  bool isEnd(std::uint32_t group, FileId file) const {
    return forbids(group, ranking_.groupOf[file]);
  }

  /// An excluded file gets no finding of its own, so chains go on through it.
  bool isPassable(FileId file) const {
    const std::uint32_t group = ranking_.groupOf[file];
    return group == kNone || (groups_[group].isChecked && !run_.isReportable(file));
  }

  bool leadsToEnd(std::uint32_t group, FileId file) const {
    if (isEnd(group, file)) return true;
    if (ranking_.direct) return false;
    if (ranking_.mayLeadToEnd != nullptr) return (*ranking_.mayLeadToEnd)[file] && isPassable(file);
    return forbids(group, reachedGroups_[file][0]) || forbids(group, reachedGroups_[file][1]);
  }

  /// Records for each passable file the two groups of lowest rank that it reaches. If the file
  /// reaches any group that is forbidden to a group G, one of these two is forbidden to G, so one
  /// pass serves all groups.
  void findReachedGroups() {
    reachedGroups_.assign(graph_.files().size(), {kNone, kNone});
    std::vector<std::uint32_t> order(groups_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t group) { return groups_[group].rank; });
    std::vector<FileId> queue;
    for (const std::uint32_t group : order) {
      const auto mustNotReachGroup = [&](std::uint32_t other) {
        return groups_[other].isChecked && forbids(other, group);
      };
      if (std::none_of(order.rbegin(), order.rend(), mustNotReachGroup)) continue;
      queue = filesOwnedBy(group);
      for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Arc& arc : run_.context().hopsBackward.arcsFrom(queue[next])) {
          auto& [first, second] = reachedGroups_[arc.to];
          if (first == group || second != kNone || !isPassable(arc.to)) continue;
          (first == kNone ? first : second) = group;
          queue.push_back(arc.to);
        }
      }
    }
  }

  std::vector<FileId> filesOwnedBy(std::uint32_t group) const {
    std::vector<FileId> files(groups_[group].files.begin(), groups_[group].files.end());
    std::erase_if(files, [&](FileId file) { return ranking_.groupOf[file] != group; });
    return files;
  }

  void checkGroup(std::uint32_t group) {
    // Files that the same exceptions start from can share one search.
    std::map<std::vector<std::uint32_t>, std::vector<IncludeId>> candidates;
    for (const FileId file : filesOwnedBy(group)) {
      if (!run_.isReportable(file)) continue;
      for (const Arc& arc : run_.context().hops.arcsFrom(file)) {
        if (!leadsToEnd(group, arc.to)) continue;
        const std::span<const std::uint32_t> exceptions = run_.exceptionsFrom(file);
        candidates[{exceptions.begin(), exceptions.end()}].push_back(arc.id);
      }
    }
    for (auto& [exceptions, firstHops] : candidates) checkIncludes(group, firstHops);
  }

  void checkIncludes(std::uint32_t group, std::vector<IncludeId>& firstHops) {
    const FileId start = graph_.include(firstHops.front()).from;
    const auto suppressionFor = [&](IncludeId id) {
      const FileId to = graph_.include(id).to;
      const Suppression* ofChain = isEnd(group, to) ? run_.suppressionFor(start, to) : nullptr;
      const Suppression* ofInclude = run_.suppressionFor(id);
      return ofInclude != nullptr ? ofInclude : ofChain;
    };
    const ChainQuery all = {[&](FileId file) { return isEnd(group, file); },
                            [&](IncludeId id) { return leadsToEnd(group, graph_.include(id).to); }};
    bool metSuppression = false;
    const auto isUnsuppressed = [&](IncludeId id) {
      if (!all.follows(id)) return false;
      const bool suppressed = run_.hasSuppressions() && suppressionFor(id) != nullptr;
      metSuppression |= suppressed;
      return !suppressed;
    };
    std::unordered_set<IncludeId> reported;
    const ChainQuery unsuppressed = {all.isEnd, isUnsuppressed};
    const std::vector<Chain> chains = findChains(run_.context().unitView, firstHops, unsuppressed);
    const ChainParticipants participants(run_.context().checkContext, chains, unsuppressed);
    for (const Chain& chain : chains) {
      report(chain, nullptr, participants);
      reported.insert(chain.hops.front());
    }
    if (!metSuppression) return;
    std::erase_if(firstHops, [&](IncludeId id) { return reported.contains(id); });
    const std::vector<Chain> others = findChains(run_.context().unitView, firstHops, all);
    const ChainParticipants otherParticipants(run_.context().checkContext, others, all);
    for (const Chain& chain : others) {
      const auto suppressed = std::ranges::find_if(chain.hops, suppressionFor);
      if (suppressed != chain.hops.end())
        report(chain, suppressionFor(*suppressed), otherParticipants);
    }
  }

  void checkSymbols(std::uint32_t group) {
    const auto sideOf = [&](FileId file) {
      if (isEnd(group, file)) return UseBan::Side::Forbidden;
      if (ranking_.facade != nullptr && ranking_.groupOf[file] != kNone &&
          groups_[ranking_.groupOf[file]].set == ranking_.facade) {
        return UseBan::Side::Facade;
      }
      return !ranking_.direct && isPassable(file) ? UseBan::Side::Passable : UseBan::Side::Allowed;
    };
    const auto describe = [&](FileId start, FileId end) {
      return concat(
          groups_[group].describeAt(start), " must not use ",
          groups_[ranking_.groupOf[end]].describeAt(end),
          ranking_.facade != nullptr ? " except through " + ranking_.facade->describe() : "");
    };
    checkUses({filesOwnedBy(group), sideOf, describe}, run_);
  }

  std::string messageFor(FileId start, FileId end, std::string_view noun = "include") const {
    return concat(
        groups_[ranking_.groupOf[start]].describeAt(start), " must not ",
        ranking_.direct ? noun : "reach", ' ', groups_[ranking_.groupOf[end]].describeAt(end),
        ranking_.facade != nullptr ? " except through " + ranking_.facade->describe() : "",
        ranking_.direct ? ": " : ": ends at ", graph_.file(end).name);
  }

  void report(const Chain& chain, const Suppression* suppression,
              const ChainParticipants& participants) {
    const FileId start = graph_.include(chain.hops.front()).from;
    const FileId end = graph_.include(chain.hops.back()).to;
    const std::string_view noun = graph_.include(chain.hops.front()).noun();
    Finding finding = findingFor(graph_, chain, messageFor(start, end, noun));
    participants.touch(chain, finding);
    run_.report(std::move(finding), suppression);
  }

  void checkMaps() {
    std::map<FileId, std::vector<FileId>> endsByRoot;
    std::unordered_set<FileId> mayUseFacade;
    for (const IncludeId id : run_.context().mapReaches) {
      const Include& reach = graph_.include(id);
      const std::uint32_t group = ranking_.groupOf[reach.from];
      if (group == kNone || !groups_[group].isChecked || !run_.isReportable(reach.from)) continue;
      if (isEnd(group, reach.to)) {
        endsByRoot[reach.from].push_back(reach.to);
      } else if (ranking_.facade != nullptr && ranking_.facade->contains(reach.to)) {
        mayUseFacade.insert(reach.from);
      }
    }
    for (auto& [root, ends] : endsByRoot) {
      const std::vector<bool> explained = run_.context().hops.reachedFrom({root});
      std::erase_if(ends, [&](FileId end) { return explained[end]; });
      if (ends.empty()) continue;
      if (mayUseFacade.contains(root)) {
        run_.needLines();
      } else {
        reportMap(root, std::move(ends));
      }
    }
  }

  void reportMap(FileId root, std::vector<FileId> ends) {
    std::ranges::sort(ends, {}, [&](FileId end) { return graph_.file(end).name; });
    std::vector<FileId> unsuppressed = ends;
    std::erase_if(unsuppressed,
                  [&](FileId end) { return run_.suppressionFor(root, end) != nullptr; });
    const Suppression* suppression =
        unsuppressed.empty() ? run_.suppressionFor(root, ends.front()) : nullptr;
    if (suppression == nullptr) ends = std::move(unsuppressed);
    const File& file = graph_.file(root);
    Finding finding = {.location = {file.path, {1, 1}},
                       .message = messageFor(root, ends.front()),
                       .touched = {file.path},
                       .identity = {.subject = file.name, .members = namesOf(graph_, ends)}};
    for (const IncludeId id : file.includes) {
      const Include& include = graph_.include(id);
      if (include.status == EdgeStatus::Reached && include.to == ends.front()) {
        finding.location = graph_.locationOf(include);
      }
    }
    for (const FileId end : ends) {
      if (!graph_.file(end).path.empty()) finding.touched.push_back(graph_.file(end).path);
    }
    finding.notes.push_back({Note::Kind::Detail, finding.location,
                             concat("Doxygen's map shows that this file reaches ",
                                    listOf(finding.identity.members), ", but not by which lines")});
    run_.report(std::move(finding), suppression);
  }

  const Ranking& ranking_;
  const std::vector<Group>& groups_;
  RuleRun& run_;
  const Graph& graph_;
  std::vector<std::array<std::uint32_t, 2>> reachedGroups_;
};

}  // namespace

void checkReach(const Ranking& ranking, RuleRun& run) {
  if (ranking.direct) run.needLines();
  if (!ranking.groupOf.empty()) ReachCheck(ranking, run).run();
}

}  // namespace layerlint
