#include "check/untangle/work_list.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "check/chain_findings.h"
#include "check/file_sets.h"
#include "check/includes/forbidden_includes.h"
#include "check/includes/include_uses.h"
#include "check/untangle/removals.h"
#include "graph/chains/translation_unit_view.h"
#include "support/paths.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// Constructors, destructors and assignment go without saying, once their class is listed.
void dropSpecialMembers(std::vector<Dependent>& dependents) {
  std::set<std::string> special;
  for (const Dependent& dependent : dependents) {
    if (dependent.canBeDeclared) continue;
    const std::string& name = dependent.symbol;
    const std::string own = name.substr(name.rfind(':') + 1);
    special.insert({concat(name, "::", own), concat(name, "::~", own), name + "::operator="});
  }
  std::erase_if(dependents, [&](const Dependent& one) { return special.contains(one.symbol); });
}

/// So do the reserved names that a macro such as `assert` expands to.
void dropReservedNames(std::vector<Dependent>& dependents) {
  std::set<Location> named;
  for (const Dependent& dependent : dependents) {
    if (!dependent.symbol.starts_with("__")) named.insert(dependent.location);
  }
  std::erase_if(dependents, [&](const Dependent& one) {
    return one.symbol.starts_with("__") && named.contains(one.location);
  });
}

class Untangler {
 public:
  Untangler(const Graph& graph, const Rules& rules, const Targets& targets,
            const std::vector<Violation>& violations)
      : graph_(graph),
        violations_(violations),
        providers_(graph, FileSets(graph, rules, targets).excluded()),
        candidates_(findCandidates()),
        removals_(providers_, idsOfCandidates()) {
    askRules(rules, targets);
  }

  std::vector<WorkItem> run() {
    std::vector<IncludeId> firstHops;
    firstHops.reserve(violations_.size());
    for (const Violation& violation : violations_) firstHops.push_back(violation.include);
    for (const IncludeId id : inOrderOfTrial(firstHops)) add(judge(id));

    // A later hop is worth editing only for a chain that has no easy remedy at its start.
    std::vector<IncludeId> laterHops;
    for (const auto& [id, chains] : candidates_) {
      if (!items_.contains(id) && !openAmong(chains).empty()) laterHops.push_back(id);
    }
    for (const IncludeId id : inOrderOfTrial(laterHops)) {
      WorkItem item = judge(id);
      item.isLaterHop = true;
      if (item.remedy != Remedy::Needed) add(std::move(item));
    }
    creditLaterHops();
    creditMoves();
    return sorted();
  }

 private:
  using Chains = std::vector<const Violation*>;

  /// Each include that might go, with the violations that it starts or lies on.
  std::map<IncludeId, Chains> findCandidates() const {
    std::map<IncludeId, Chains> candidates;
    for (const Violation& violation : violations_) candidates[violation.include] = {&violation};
    for (const Violation& violation : violations_) {
      for (const IncludeId id : violation.laterHops) {
        const Include& hop = graph_.include(id);
        if (!providers_.isOwn(hop.from) || hop.line == kNone) continue;
        Chains& chains = candidates[id];
        if (chains.empty() || chains.front()->include != id) chains.push_back(&violation);
      }
    }
    return candidates;
  }

  std::vector<IncludeId> idsOfCandidates() const {
    std::vector<IncludeId> ids;
    ids.reserve(candidates_.size());
    for (const auto& [id, chains] : candidates_) ids.push_back(id);
    return ids;
  }

  const IncludeUse& useOf(IncludeId id) {
    const Include& include = graph_.include(id);
    const auto [entry, isNew] = uses_.try_emplace(include.from);
    if (isNew) entry->second = includeUsesOf(providers_, include.from);
    for (const IncludeUse& use : entry->second) {
      if (graph_.include(use.include).line == include.line) return use;
    }
    static const IncludeUse kUnknown = {.reason = "the line leads to no header"};
    static const IncludeUse kImport = {.reason = "the parse follows no import"};
    return include.isImport() ? kImport : kUnknown;
  }

  /// The header, and the sources that implement it.
  std::vector<FileId> withSources(FileId header) const {
    std::vector<FileId> files = {header};
    for (const IncludeId id : graph_.file(header).includedBy) {
      const FileId source = graph_.include(id).from;
      if (providers_.components().isOwnHeaderOf(header, source) &&
          std::ranges::find(files, source) == files.end()) {
        files.push_back(source);
      }
    }
    return files;
  }

  /// What a file would include if `mover` lay beside it. The files of `moved` go there too.
  std::vector<std::pair<FileId, Header>> includesAfterMove(FileId place, FileId mover,
                                                           const std::vector<FileId>& moved) const {
    std::vector<std::pair<FileId, Header>> includes;
    for (const IncludeId id : graph_.file(mover).includes) {
      const Include& include = graph_.include(id);
      const bool movesToo = std::ranges::find(moved, include.to) != moved.end();
      if (isHop(include) && include.to != place && !movesToo) {
        includes.emplace_back(place, Header{include.to});
      }
    }
    return includes;
  }

  /// Finds out which of the includes that any remedy could need are allowed. The rules run once for
  /// the edits and once for the moves, which would otherwise close cycles together.
  void askRules(const Rules& rules, const Targets& targets) {
    std::vector<std::pair<FileId, Header>> forEdits;
    std::vector<std::pair<FileId, Header>> forMoves;
    for (const auto& [file, need] : removals_.atRisk()) forEdits.emplace_back(file, need->header);
    for (const auto& [id, chains] : candidates_) {
      const Include& include = graph_.include(id);
      for (const Need& need : useOf(id).provided) forEdits.emplace_back(include.from, need.header);
      for (const FileId file : useOf(id).brought) {
        forEdits.emplace_back(include.from, providers_.standInFor(include.from, file));
      }
      if (!mightMove(include.to, chains)) continue;
      const std::vector<FileId> moved = withSources(include.to);
      for (const Violation* chain : chains) {
        for (const FileId mover : moved) {
          const auto more = includesAfterMove(graph_.include(chain->include).from, mover, moved);
          forMoves.insert(forMoves.end(), more.begin(), more.end());
        }
      }
    }
    std::vector<IncludeId> violating;
    violating.reserve(violations_.size());
    for (const Violation& violation : violations_) violating.push_back(violation.include);
    const auto ask = [&](std::vector<std::pair<FileId, Header>>& additions, auto& allowed) {
      std::erase_if(additions, [](const auto& addition) { return !addition.second.exists(); });
      sortUnique(additions);
      const std::vector<std::string> broken =
          rulesForbidding(graph_, rules, targets, additions, violating, Excuses::Never);
      for (std::size_t index = 0; index < additions.size(); ++index) {
        if (broken[index].empty()) allowed.insert(additions[index]);
      }
    };
    ask(forEdits, mayAdd_);
    ask(forMoves, mayMove_);
  }

  /// Of includes that bring the same things, the first to be tried can go. So those come first that
  /// provide nothing themselves, and then those in headers, which cost more.
  std::vector<IncludeId> inOrderOfTrial(std::vector<IncludeId> ids) {
    std::ranges::sort(ids, {}, [&](IncludeId id) {
      const Include& include = graph_.include(id);
      const File& file = graph_.file(include.from);
      return std::tuple(!useOf(id).provided.empty(), file.compiled, std::string_view(file.name),
                        include.line);
    });
    return ids;
  }

  Dependent dependentFor(const FileNeed& lost, const Include& include) const {
    const Need& need = *lost.need;
    const FileId user = need.user != kNone ? need.user : lost.file;
    const bool hasHeader = (lost.file != include.from || need.header.file != include.to) &&
                           mayAdd_.contains({lost.file, need.header});
    return {providers_.symbolOf(need).name,
            {graph_.file(user).path, need.use->position},
            hasHeader ? providers_.nameOf(need.header) : "",
            providers_.canDeclare(lost.file, need)};
  }

  WorkItem judge(IncludeId id) {
    const Include& include = graph_.include(id);
    const IncludeUse& use = useOf(id);
    const Chains chains = items_.contains(candidates_.at(id).front()->include)
                              ? openAmong(candidates_.at(id))
                              : candidates_.at(id);
    WorkItem item = {.include = id};
    for (const Violation* chain : chains) {
      item.rules.insert(item.rules.end(), chain->rules.begin(), chain->rules.end());
    }
    sortUnique(item.rules);
    if (chains.front()->include == id) item.ends = chains.front()->ends;

    std::vector<FileNeed> lost;
    lost.reserve(use.provided.size());
    for (const Need& need : use.provided) lost.push_back({include.from, &need});
    for (const FileNeed& other : removals_.lostWithout(id)) {
      const auto isSame = [&](const Need& need) { return need.use == other.need->use; };
      if (other.file != include.from || std::ranges::none_of(use.provided, isSame)) {
        lost.push_back(other);
      }
    }
    item.remedy = Remedy::Delete;
    bool usesLinkedSymbols = false;
    for (const FileNeed& one : lost) {
      Dependent dependent = dependentFor(one, include);
      const Remedy remedy = !dependent.header.empty() ? Remedy::Replace
                            : dependent.canBeDeclared ? Remedy::ForwardDeclare
                                                      : Remedy::Needed;
      // --fix gives an includer what it had relied on, whatever the remedy is.
      if (one.file != include.from && remedy != Remedy::Needed) continue;
      usesLinkedSymbols |= !providers_.symbolOf(*one.need).linkName.empty();
      item.remedy = std::max(item.remedy, remedy);
      item.dependents.push_back(std::move(dependent));
    }
    dropSpecialMembers(item.dependents);
    dropReservedNames(item.dependents);
    if (use.verdict == IncludeUse::Verdict::Unknown) {
      item.reason = concat("what it is used for is unknown: ", use.reason);
    } else if (use.isPinned && item.remedy != Remedy::Needed) {
      item.reason = concat("it must stay: ", use.reason);
    } else if (item.remedy != Remedy::Needed) {
      judgeBrought(use, item);
    }
    if (!item.reason.empty()) item.remedy = Remedy::Needed;
    if (item.remedy == Remedy::Needed) {
      keepWhatHolds(item);
      considerMove(chains, usesLinkedSymbols || !item.reason.empty(), item);
    }
    return item;
  }

  /// The file can include for itself what must stay in reach. A latent effect is left to the proof.
  void judgeBrought(const IncludeUse& use, WorkItem& item) {
    const Include& include = graph_.include(use.include);
    for (const FileId file : use.brought) {
      const bool isMentioned = providers_.mayUse(include.from, file);
      if (!isMentioned && providers_.isLatent(file)) continue;
      const Header header = providers_.standInFor(include.from, file);
      if (header.file == include.to || !mayAdd_.contains({include.from, header})) {
        item.reason = concat("it must stay: it brings ", graph_.file(file).name, ", which ",
                             isMentioned ? "an untaken branch, a macro or a template may use"
                                         : providers_.effectOf(file));
        return;
      }
      item.remedy = std::max(item.remedy, Remedy::Replace);
    }
  }

  /// What other headers can provide is no reason for the include; nor is what its includers use, if
  /// the file itself needs it.
  void keepWhatHolds(WorkItem& item) const {
    const std::string& path = graph_.file(graph_.include(item.include).from).path;
    std::vector<Dependent>& dependents = item.dependents;
    std::erase_if(dependents, [](const Dependent& one) { return !one.header.empty(); });
    const auto isOwnHold = [&](const Dependent& one) {
      return one.location.path == path && !one.canBeDeclared;
    };
    if (std::ranges::any_of(dependents, isOwnHold)) {
      std::erase_if(dependents, [&](const Dependent& one) { return one.location.path != path; });
    }
    std::ranges::stable_sort(dependents, {}, [](const Dependent& one) {
      return std::tie(one.canBeDeclared, one.location);
    });
  }

  bool mightMove(FileId header, const Chains& chains) const {
    return providers_.isOwn(header) && !graph_.file(header).compiled &&
           graph_.file(header).modules.empty() &&
           std::ranges::all_of(chains, [&](const Violation* chain) {
             return !chain->closesCycleOfFiles && std::ranges::binary_search(chain->ends, header);
           });
  }

  /// A header can move down if the files that must not reach it could have all of its includes.
  /// With `needsSources`, the same must hold for its sources, or the linker would keep the tie.
  void considerMove(const Chains& chains, bool needsSources, WorkItem& item) const {
    const FileId header = graph_.include(item.include).to;
    if (!mightMove(header, chains)) return;
    std::vector<FileId> moved = withSources(header);
    const auto canMove = [&](FileId mover) {
      return std::ranges::all_of(chains, [&](const Violation* chain) {
        return std::ranges::all_of(
            includesAfterMove(graph_.include(chain->include).from, mover, moved),
            [&](const auto& addition) { return mayMove_.contains(addition); });
      });
    };
    if (!canMove(header)) return;
    if (!std::ranges::all_of(moved, canMove)) {
      if (needsSources) return;
      moved.resize(1);
    }
    item.remedy = Remedy::MoveFile;
    item.moved = std::move(moved);
  }

  void add(WorkItem item) {
    if (item.isFixable()) removals_.remove(item.include);
    const IncludeId id = item.include;
    items_.emplace(id, std::move(item));
  }

  /// The violations whose own include has no remedy that --fix could apply.
  Chains openAmong(Chains chains) const {
    std::erase_if(chains,
                  [&](const Violation* chain) { return items_.at(chain->include).isFixable(); });
    return chains;
  }

  /// The later hops with a remedy at which the violation's chains stop. Empty unless all stop.
  std::vector<IncludeId> cutOf(const Violation& violation) const {
    std::vector<IncludeId> cut;
    std::vector<FileId> queue = {graph_.include(violation.include).to};
    std::set<FileId> seen(queue.begin(), queue.end());
    for (std::size_t next = 0; next < queue.size(); ++next) {
      if (std::ranges::binary_search(violation.ends, queue[next])) return {};
      for (const IncludeId id : graph_.file(queue[next]).includes) {
        if (!std::ranges::binary_search(violation.laterHops, id)) continue;
        const auto item = items_.find(id);
        if (item != items_.end() && item->second.remedy != Remedy::Needed) {
          cut.push_back(id);
        } else if (seen.insert(graph_.include(id).to).second) {
          queue.push_back(graph_.include(id).to);
        }
      }
    }
    return cut;
  }

  void creditLaterHops() {
    for (const Violation& violation : violations_) {
      WorkItem& item = items_.at(violation.include);
      if (item.remedy != Remedy::Needed) continue;
      item.endedBy = cutOf(violation);
      for (const IncludeId id : item.endedBy) items_.at(id).endedViolations.push_back(item.include);
    }
  }

  /// One move serves all the includes of its header.
  void creditMoves() {
    std::map<FileId, std::vector<IncludeId>> ended;
    for (const auto& [id, item] : items_) {
      if (item.remedy != Remedy::MoveFile) continue;
      std::vector<IncludeId>& all = ended[item.moved.front()];
      if (!item.isLaterHop) all.push_back(id);
      all.insert(all.end(), item.endedViolations.begin(), item.endedViolations.end());
      sortUnique(all);
    }
    for (auto& [id, item] : items_) {
      if (item.remedy == Remedy::MoveFile) item.endedViolations = ended.at(item.moved.front());
    }
  }

  /// Among moves, those that end the most come first; among the needed, those that few symbols
  /// hold.
  std::vector<WorkItem> sorted() {
    std::vector<std::pair<std::tuple<Remedy, std::size_t, std::string_view, Location>, WorkItem*>>
        keyed;
    for (auto& [id, item] : items_) {
      const Include& include = graph_.include(id);
      std::size_t effort = 0;
      std::string_view header;
      if (item.remedy == Remedy::MoveFile) {
        effort = SIZE_MAX - item.endedViolations.size();
        header = graph_.file(include.to).name;
      } else if (item.remedy == Remedy::Needed && item.endedBy.empty()) {
        effort = item.reason.empty() ? item.symbols().size() : SIZE_MAX;
      }
      keyed.push_back({{item.remedy, effort, header, graph_.locationOf(include)}, &item});
    }
    std::ranges::stable_sort(keyed, {},
                             [](const auto& entry) -> const auto& { return entry.first; });
    std::vector<WorkItem> items;
    items.reserve(keyed.size());
    for (const auto& [key, item] : keyed) items.push_back(std::move(*item));
    return items;
  }

  const Graph& graph_;
  const std::vector<Violation>& violations_;
  Providers providers_;
  std::map<IncludeId, Chains> candidates_;
  Removals removals_;
  std::unordered_map<FileId, std::vector<IncludeUse>> uses_;
  std::set<std::pair<FileId, Header>> mayAdd_;
  std::set<std::pair<FileId, Header>> mayMove_;
  std::map<IncludeId, WorkItem> items_;
};

}  // namespace

std::string_view nameOf(Remedy remedy) {
  constexpr std::string_view kNames[] = {"delete", "replace", "forward-declare", "move-file",
                                         "needed"};
  return kNames[static_cast<std::size_t>(remedy)];
}

std::vector<std::string> WorkItem::symbols() const {
  std::vector<std::string> names;
  std::set<std::string_view> listed;
  for (const Dependent& dependent : dependents) {
    if (listed.insert(dependent.symbol).second) names.push_back(dependent.symbol);
  }
  return names;
}

std::vector<WorkItem> workListFor(const Graph& graph, const Rules& rules, const Targets& targets,
                                  const std::vector<Violation>& violations) {
  if (violations.empty()) return {};
  return Untangler(graph, rules, targets, violations).run();
}

std::string titleOf(const Graph& graph, const WorkItem& item) {
  std::vector<std::string> headers;
  std::vector<std::string> classes;
  for (const Dependent& dependent : item.dependents) {
    if (dependent.header.empty()) classes.push_back(dependent.symbol);
    if (!dependent.header.empty()) headers.push_back(dependent.header);
  }
  sortUnique(headers);
  sortUnique(classes);
  switch (item.remedy) {
    case Remedy::Delete:
      return "Delete this include, which is not used";
    case Remedy::Replace:
      return concat("Replace this include with ", listOf(std::move(headers)));
    case Remedy::ForwardDeclare:
      return concat("Forward-declare ", listOf(std::move(classes)), " in place of this include");
    case Remedy::MoveFile:
      return concat("Move ", listOf(namesOf(graph, item.moved)), " down, which ends ",
                    counted(item.endedViolations.size(), "violation"));
    case Remedy::Needed:
      break;
  }
  if (item.endedBy.empty()) {
    return item.reason.empty() ? concat("It is needed for ", listOf(item.symbols()))
                               : concat("It is needed; ", item.reason);
  }
  std::vector<std::string> places;
  for (const IncludeId id : item.endedBy) {
    const Location location = graph.locationOf(graph.include(id));
    places.push_back(concat(pathFrom(graph.root, location.path), ':', location.position.line));
  }
  return concat("The remedy is at ", listOf(std::move(places)));
}

std::vector<Finding> fixesFor(const Graph& graph, const std::vector<WorkItem>& items) {
  std::vector<Finding> findings;
  for (const WorkItem& item : items) {
    if (!item.isFixable()) continue;
    const Include& include = graph.include(item.include);
    findings.push_back(
        {.rule = item.rules.front(),
         .location = graph.locationOf(include),
         .identity = {graph.file(include.from).name, graph.file(include.to).name},
         .fix = {.title = titleOf(graph, item), .change = IncludeChange{.removed = item.include}}});
  }
  return findings;
}

}  // namespace layerlint
