#include "graph/chains/chains.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "graph/algorithms/paths.h"

namespace layerlint {
namespace {

/// A file's number among those that the chains in question can touch.
using Node = std::uint32_t;

/// A route, with the hop that makes it inactive if one does.
struct Way : Route {
  IncludeId inactiveHop = kNone;

  bool exists() const { return !ends.empty(); }
  bool equals(const Route& best) const {
    return ends.size() == best.ends.size() && hops.size() == best.hops.size();
  }
  bool gainsFrom(const Way& other) const {
    return other.exists() &&
           (other.hops.size() < hops.size() || !std::ranges::includes(ends, other.ends));
  }
  void absorb(const Way& other) {
    if (!gainsFrom(other)) return;
    if (!exists() || other.hops.size() < hops.size()) {
      hops = other.hops;
      inactiveHop = other.inactiveHop;
    }
    std::vector<Node> both;
    std::ranges::set_union(ends, other.ends, std::back_inserter(both));
    ends = std::move(both);
  }
};

struct Ways {
  Way active;
  Way inactive;  ///< Means something only where there is no active one.
  ConfigurationSet configurations = 0;
};

/// Answers from tables of the merged graph wherever the command makes no difference, and asks
/// single commands only for the rest.
class ChainFinder {
 public:
  ChainFinder(TranslationUnitView& readers, std::span<const IncludeId> firsts,
              const ChainQuery& query)
      : readers_(readers), graph_(readers.graph()), nodeOf_(graph_.files().size(), kNone) {
    for (const IncludeId first : firsts) nodeFor(graph_.include(first).to);
    std::vector<Arc> arcs;
    for (Node node = 0; node < files_.size(); ++node) {
      isEnd_.push_back(query.isEnd(files_[node]));
      if (isEnd_[node]) {
        ends_.push_back(node);
        continue;
      }
      for (const IncludeId id : graph_.file(files_[node]).includes) {
        const Include& include = graph_.include(id);
        if (isHop(include) && query.follows(id)) arcs.push_back({node, nodeFor(include.to), id});
      }
    }
    const std::vector<bool> live = Digraph(files_.size(), arcs).reversed().reachedFrom(ends_);
    std::erase_if(arcs, [&](const Arc& arc) { return !live[arc.to]; });
    digraph_ = Digraph(files_.size(), arcs);
    std::vector<Node> wide;
    for (Node node = 0; node < files_.size(); ++node) {
      if (live[node] && !isEnd_[node] && readers.hasWideLine(files_[node])) wide.push_back(node);
    }
    if (!wide.empty()) leadsToWideLine_ = digraph_.reversed().reachedFrom(std::move(wide));
    search_.emplace(digraph_);
  }

  std::optional<Chain> through(IncludeId first) {
    const Include& include = graph_.include(first);
    const Ways ways = waysFrom(include.from, first, nodeOf_[include.to]);
    const Way& way = ways.active.exists() ? ways.active : ways.inactive;
    if (!way.exists()) return std::nullopt;
    Chain chain = {{first}, {}, way.inactiveHop, ways.configurations};
    chain.hops.insert(chain.hops.end(), way.hops.begin(), way.hops.end());
    for (const Node end : way.ends) chain.ends.push_back(files_[end]);
    std::ranges::sort(chain.ends);
    if (!isActive(include)) chain.inactiveHop = first;
    return chain;
  }

 private:
  /// Which includes a table has.
  enum View : std::uint8_t {
    Certain,        ///< Those that every reader takes.
    WithDependent,  ///< Those that any reader takes.
    Plain,          ///< Those that any command would take.
    WithInactive,   ///< Those that are the same to every command, taken or not.
    Everything,
  };

  /// What is known of the ways from one node.
  struct Memory {
    std::vector<IncludeId> varying;  ///< The includes below it that depend on the command.
    std::map<std::vector<bool>, Ways> bySignature;
    std::deque<Ways> ofSingleCommands;
    std::unordered_map<CommandId, const Ways*> byCommand;
  };

  Node nodeFor(FileId file) {
    if (nodeOf_[file] == kNone) {
      nodeOf_[file] = static_cast<Node>(files_.size());
      files_.push_back(file);
    }
    return nodeOf_[file];
  }

  bool varies(IncludeId id) {
    return dependsOnCommand(graph_.include(id)) || readers_.isAmbiguous(id);
  }

  const RouteTable& table(View view) {
    if (!tables_[view]) {
      std::vector<Arc> arcs;
      std::ranges::copy_if(digraph_.arcs(), std::back_inserter(arcs), [&](const Arc& arc) {
        const Include& include = graph_.include(arc.id);
        if (!isActive(include) && view < WithInactive) return false;
        if (view == Plain || view == WithInactive) return !varies(arc.id);
        return view != Certain || !dependsOnCommand(include);
      });
      tables_[view].emplace(Digraph(files_.size(), arcs), ends_);
    }
    return *tables_[view];
  }

  /// Finds its first inactive hop, for `command` if one is given.
  Way marked(Route route, CommandId command = kNone) const {
    const auto inactive = std::ranges::find_if(route.hops, [&](IncludeId id) {
      const Include& hop = graph_.include(id);
      return !isActive(hop) ||
             (command != kNone && hop.seenByCompiler() && !hop.isTakenBy(command));
    });
    const IncludeId hop = inactive == route.hops.end() ? kNone : *inactive;
    return {std::move(route), hop};
  }

  /// The ways on from `node`, which `first` leads to from `file`. If `first` is kNone, the chain
  /// starts at `node`, which is `file`.
  Ways waysFrom(FileId file, IncludeId first, Node node) {
    const Include* include = first == kNone ? nullptr : &graph_.include(first);
    const bool startsActive = include == nullptr || isActive(*include);
    Ways ways;
    if (startsActive && table(WithDependent).reachesAnEnd(node)) {
      const View sure = graph_.file(file).isRead() ? Certain : Plain;
      ways.active = {table(sure).from(node)};
      const bool everyReaderStarts = include == nullptr || !dependsOnCommand(*include);
      if (ways.active.exists() && (everyReaderStarts || graph_.configurations.size() < 2)) {
        ways.configurations = graph_.file(file).readIn;
        if (table(sure).agreesWith(table(WithDependent), node)) return ways;
      }
    } else if (table(WithInactive).agreesWith(table(Everything), node)) {
      ways.inactive = marked(table(WithInactive).from(node));
      return ways;
    }
    if (graph_.file(file).isRead()) {
      askCommands(file, first, node, ways);
    } else {
      if (startsActive) ways.active.absorb(throughUnreadFiles(file, node, true));
      if (!ways.active.exists()) ways.inactive = throughUnreadFiles(file, node, false);
    }
    return ways;
  }

  void askCommands(FileId file, IncludeId first, Node node, Ways& ways) {
    const bool startsActive = first == kNone || isActive(graph_.include(first));
    const bool startDepends = first != kNone && dependsOnCommand(graph_.include(first));
    const Route bestActive = startsActive ? table(WithDependent).from(node) : Route();
    const Route bestInactive = table(Everything).from(node);
    const auto ask = [&](CommandId command) {
      const bool starts = startDepends ? graph_.include(first).isTakenBy(command) : startsActive;
      const Ways& own = waysOf(command, node);
      const ConfigurationSet configuration = readers_.configurationOf(command);
      if (starts && own.active.exists()) {
        const bool isNews =
            ways.active.gainsFrom(own.active) || (ways.configurations & configuration) == 0;
        if (isNews && readers_.reads(command, file)) {
          ways.active.absorb(own.active);
          ways.configurations |= configuration;
        }
      } else if (!ways.active.exists() && ways.inactive.gainsFrom(own.inactive) &&
                 (starts || !varies(first) || readers_.couldTake(command, first)) &&
                 readers_.reads(command, file)) {
        Way way = own.inactive;
        if (!starts) way.inactiveHop = first;
        ways.inactive.absorb(way);
      }
      if (bestActive.ends.empty()) return ways.inactive.equals(bestInactive);
      return ways.active.equals(bestActive) && ways.configurations == graph_.file(file).readIn;
    };
    // To the other readers of a wide line it means another file.
    if (startDepends && !graph_.include(first).takenByDefault && readers_.hasWideLine(file)) {
      for (const CommandId command : graph_.include(first).exceptions) {
        if (ask(command)) break;
      }
    } else {
      readers_.forEachCandidate({&file, 1}, ask);
    }
  }

  /// Then a command's signature would take longer to make than its search.
  bool leadsToWideLine(Node node) const {
    return !leadsToWideLine_.empty() && leadsToWideLine_[node];
  }

  Memory& memoryOf(Node node) {
    const auto [entry, isFirstVisit] = memories_.try_emplace(node);
    if (!isFirstVisit || leadsToWideLine(node)) return entry->second;
    for (const Node below : search_->run(node, [](const Arc&) { return true; })) {
      for (const Arc& arc : digraph_.arcsFrom(below)) {
        if (varies(arc.id)) entry->second.varying.push_back(arc.id);
      }
    }
    return entry->second;
  }

  /// The way that a command could take with other macros.
  Route possibleRoute(CommandId command, Node node) {
    return search(command, node, [&](const Arc& arc) {
      return !varies(arc.id) || readers_.couldTake(command, arc.id);
    });
  }

  /// What a command that reads `node` finds from there.
  const Ways& waysOf(CommandId command, Node node) {
    Memory& memory = memoryOf(node);
    const Ways*& known = memory.byCommand[command];
    if (known != nullptr) return *known;
    if (leadsToWideLine(node)) {
      known = &memory.ofSingleCommands.emplace_back(searchAs(command, node));
      return *known;
    }
    const auto [found, isNew] =
        memory.bySignature.try_emplace(readers_.signatureOf(command, memory.varying));
    if (isNew) found->second = searchAs(command, node);
    known = &found->second;
    return *known;
  }

  Ways searchAs(CommandId command, Node node) {
    Ways ways;
    ways.active = {search(command, node, [&](const Arc& arc) {
      const Include& hop = graph_.include(arc.id);
      return hop.seenByCompiler() ? hop.isTakenBy(command) : isActive(hop);
    })};
    ways.inactive = marked(possibleRoute(command, node), command);
    return ways;
  }

  Route search(CommandId command, Node start, const std::function<bool(const Arc&)>& admits) {
    RouteSearch::Shortlist shortlist;
    if (leadsToWideLine(start)) {
      shortlist = [&](Node node) -> std::optional<std::vector<IncludeId>> {
        if (!readers_.hasWideLine(files_[node])) return std::nullopt;
        return readers_.includesFor(command, files_[node]);
      };
    }
    Route route;
    std::ranges::copy_if(search_->run(start, admits, shortlist), std::back_inserter(route.ends),
                         [&](Node node) { return isEnd_[node]; });
    if (!route.ends.empty()) route.hops = search_->pathTo(route.ends.front());
    std::ranges::sort(route.ends);
    return route;
  }

  /// What the commands would find from a node, whether or not they read it.
  Ways borrowedWays(std::span<const CommandId> commands, Node node) {
    Ways ways;
    std::set<std::vector<bool>> signatures;
    const std::vector<IncludeId>& varying = memoryOf(node).varying;
    for (const CommandId command : commands) {
      const auto takes = [&](IncludeId id) { return readers_.wouldTake(command, id); };
      std::vector<bool> signature = readers_.signatureOf(command, varying);
      std::ranges::transform(varying, std::back_inserter(signature), takes);
      if (!signatures.insert(std::move(signature)).second && !leadsToWideLine(node)) continue;
      ways.active.absorb({search(command, node, [&](const Arc& arc) { return takes(arc.id); })});
      Way possible = {possibleRoute(command, node)};
      const auto stop = std::ranges::find_if_not(possible.hops, takes);
      if (stop != possible.hops.end()) possible.inactiveHop = *stop;
      ways.inactive.absorb(possible);
      if ((varying.empty() && !leadsToWideLine(node)) ||
          (ways.active.exists() && ways.active.equals(table(WithDependent).from(node))))
        break;
    }
    return ways;
  }

  /// Commands have a say from where a chain enters the files that they read. Those that are near
  /// its first file are most likely of that file's target; if none is, any reader will do.
  const Ways& waysBeyond(Node gate, FileId file) {
    const std::span<const CommandId> near = readers_.commandsNear(file);
    const std::tuple key(gate, near.data(), near.size());
    if (const auto known = gateWays_.find(key); known != gateWays_.end()) return known->second;
    Ways ways = near.empty() ? waysFrom(files_[gate], kNone, gate) : borrowedWays(near, gate);
    return gateWays_[key] = std::move(ways);
  }

  Way throughUnreadFiles(FileId file, Node start, bool activeOnly) {
    const auto isGate = [&](Node node) {
      return isEnd_[node] || graph_.file(files_[node]).isRead();
    };
    const auto admits = [&](const Arc& arc) {
      return !isGate(arc.from) && (!activeOnly || isActive(graph_.include(arc.id)));
    };
    std::vector<std::pair<Node, std::vector<IncludeId>>> gates;
    for (const Node node : search_->run(start, admits)) {
      if (isGate(node)) gates.emplace_back(node, search_->pathTo(node));
    }
    Way best;
    for (auto& [gate, path] : gates) {
      const Ways& beyond = waysBeyond(gate, file);
      const Way& rest = activeOnly || beyond.active.exists() ? beyond.active : beyond.inactive;
      Way way = marked({std::move(path), rest.ends});
      if (way.inactiveHop == kNone) way.inactiveHop = rest.inactiveHop;
      way.hops.insert(way.hops.end(), rest.hops.begin(), rest.hops.end());
      best.absorb(way);
    }
    return best;
  }

  TranslationUnitView& readers_;
  const Graph& graph_;
  std::vector<Node> nodeOf_;
  std::vector<FileId> files_;
  std::vector<bool> isEnd_;
  std::vector<Node> ends_;
  Digraph digraph_;                    ///< Only the hops that lead on to an end.
  std::vector<bool> leadsToWideLine_;  ///< By node; empty if none does.
  std::optional<RouteSearch> search_;
  std::optional<RouteTable> tables_[Everything + 1];
  std::unordered_map<Node, Memory> memories_;
  std::map<std::tuple<Node, const CommandId*, std::size_t>, Ways> gateWays_;
};

}  // namespace

Chain chainOf(TranslationUnitView& readers, IncludeId id) {
  const Graph& graph = readers.graph();
  const Include& include = graph.include(id);
  if (!isActive(include)) return {{id}, {include.to}, id};
  const ConfigurationSet readIn = graph.file(include.from).readIn;
  if (!dependsOnCommand(include) || graph.configurations.size() < 2) {
    return {{id}, {include.to}, kNone, readIn};
  }
  ConfigurationSet takenIn = 0;
  readers.forEachCandidate({&include.from, 1}, [&](CommandId command) {
    const ConfigurationSet configuration = readers.configurationOf(command);
    if ((takenIn & configuration) == 0 && include.isTakenBy(command) &&
        readers.reads(command, include.from)) {
      takenIn |= configuration;
    }
    return takenIn == readIn;
  });
  return {{id}, {include.to}, kNone, takenIn};
}

std::vector<Chain> findChains(TranslationUnitView& readers, std::span<const IncludeId> firsts,
                              const ChainQuery& query) {
  std::vector<Chain> chains;
  std::vector<IncludeId> longer;
  for (const IncludeId first : firsts) {
    const Include& include = readers.graph().include(first);
    if (!isHop(include) || !query.follows(first)) continue;
    if (query.isEnd(include.to)) {
      chains.push_back(chainOf(readers, first));
    } else {
      longer.push_back(first);
    }
  }
  if (longer.empty()) return chains;
  ChainFinder finder(readers, longer, query);
  for (const IncludeId first : longer) {
    if (std::optional<Chain> chain = finder.through(first)) chains.push_back(std::move(*chain));
  }
  return chains;
}

std::optional<Chain> findShortestChain(const Graph& graph, std::span<const FileId> from,
                                       std::span<const FileId> to) {
  std::vector<bool> isStart(graph.files().size());
  std::vector<bool> isEnd(graph.files().size());
  std::vector<IncludeId> firsts;
  for (const FileId file : to) isEnd[file] = true;
  for (const FileId file : from) {
    isStart[file] = true;
    firsts.insert(firsts.end(), graph.file(file).includes.begin(), graph.file(file).includes.end());
  }
  TranslationUnitView readers(graph);
  const auto leavesStarts = [&](IncludeId id) {
    return isEnd[graph.include(id).to] || !isStart[graph.include(id).to];
  };
  const std::vector<Chain> chains =
      findChains(readers, firsts, {[&](FileId file) -> bool { return isEnd[file]; }, leavesStarts});
  if (chains.empty()) return std::nullopt;
  return std::ranges::min(chains, {}, [](const Chain& chain) {
    return std::pair(!chain.isActive(), chain.hops.size());
  });
}

}  // namespace layerlint
