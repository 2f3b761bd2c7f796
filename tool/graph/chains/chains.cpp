// The chain search: the shortest path of includes that starts with a given include, its first hop,
// and ends in a wanted file, such as one that a rule forbids.
//
// The graph is the union of all translation units, so a path in it may join includes that no single
// translation unit takes together. Such a path must not be reported as active:
//
//    a.cpp:  #include "util.h"      compiled with -DGPU
//    b.cpp:  #include "util.h"      compiled without
//    util.h: #ifdef GPU
//            #include "cuda.h"
//            #endif
//
// The graph has the path b.cpp -> util.h -> cuda.h, but only a.cpp's translation unit takes the
// second hop. The chain from a.cpp is active; the chain from b.cpp is inactive at that hop.
//
// A search for each translation unit would be too slow, so the work has three stages:
//
// 1. Keep only the part of the graph between the first hops and the wanted files.
// 2. Compute paths from all nodes at once in two subgraphs: a lower bound (the includes that every
//    reader of a file takes) and an upper bound (those that any reader takes). Where the bounds
//    agree, the command makes no difference. This answers most queries.
// 3. Otherwise search as each command that reads the first file, and stop at one whose path is as
//    short as the upper bound's. A command's signature says which of the varying includes it takes;
//    commands with one signature share one search.
//
// From util.h above, the lower bound reaches nothing and the upper bound reaches cuda.h, so stage 3
// runs, once with -DGPU and once without.
//
// A chain that starts in a file which no translation unit reads follows the graph as far as an
// entry: the first file that one does read. From there it continues as the commands would whose
// sources are nearest to the start in the folder tree.
//
// An import of a module ends one translation unit's part of a chain, and the module's own commands
// decide the rest. The bounds of stage 2 hold all the same; stage 3 asks ModulePaths for the rest.
#include "graph/chains/chains.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "graph/algorithms/paths.h"
#include "graph/chains/module_paths.h"

namespace layerlint {
namespace {

/// A file's index among the files that the queried chains can pass through.
using Node = std::uint32_t;

/// A path, with the hop that makes it inactive, if any.
struct AnnotatedPath : Path {
  IncludeId inactiveHop = kNone;

  bool exists() const { return !ends.empty(); }
  bool equals(const Path& best) const {
    return ends.size() == best.ends.size() && hops.size() == best.hops.size();
  }
  bool isImprovedBy(const AnnotatedPath& other) const {
    return other.exists() &&
           (other.hops.size() < hops.size() || !std::ranges::includes(ends, other.ends));
  }
  void merge(const AnnotatedPath& other) {
    if (!isImprovedBy(other)) return;
    if (!exists() || other.hops.size() < hops.size()) {
      hops = other.hops;
      inactiveHop = other.inactiveHop;
    }
    std::vector<Node> both;
    std::ranges::set_union(ends, other.ends, std::back_inserter(both));
    ends = std::move(both);
  }
};

struct BestPaths {
  AnnotatedPath active;
  AnnotatedPath inactive;  ///< Meaningful only if there is no active path.
  ConfigurationSet configurations = 0;
};

/// Runs the three stages for one query.
class ChainFinder {
 public:
  ChainFinder(TranslationUnitView& view, std::span<const IncludeId> firstHops,
              const ChainQuery& query)
      : view_(view), graph_(view.graph()), nodeOf_(graph_.files().size(), kNone) {
    for (const IncludeId first : firstHops) nodeFor(graph_.include(first).to);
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
    hasImports_ = std::ranges::any_of(arcs, [&](const Arc& arc) { return importsModule(arc.id); });
    std::vector<Node> wide;
    for (Node node = 0; node < files_.size(); ++node) {
      if (live[node] && !isEnd_[node] && view.hasWideLine(files_[node])) wide.push_back(node);
    }
    if (!wide.empty()) leadsToWideLine_ = digraph_.reversed().reachedFrom(std::move(wide));
    search_.emplace(digraph_);
  }

  std::optional<Chain> through(IncludeId first) {
    const Include& include = graph_.include(first);
    const BestPaths paths = pathsFrom(include.from, first, nodeOf_[include.to]);
    const AnnotatedPath& path = paths.active.exists() ? paths.active : paths.inactive;
    if (!path.exists()) return std::nullopt;
    Chain chain = {{first}, {}, path.inactiveHop, paths.configurations};
    chain.hops.insert(chain.hops.end(), path.hops.begin(), path.hops.end());
    for (const Node end : path.ends) chain.ends.push_back(files_[end]);
    std::ranges::sort(chain.ends);
    if (!isActive(include)) chain.inactiveHop = first;
    return chain;
  }

 private:
  /// The includes that a PathTable is built from. The first three have only active includes.
  enum Subgraph : std::uint8_t {
    TakenByAllReaders,  ///< The lower bound for a file that a translation unit reads.
    TakenByAnyReader,   ///< The upper bound for active chains.
    TakenByAnyCommand,  ///< The lower bound for a file that no translation unit reads.
    Invariant,          ///< Active or not, but the same for every command.
    Everything,
  };

  /// The results of stage 3 from one node.
  struct NodeCache {
    std::vector<IncludeId> varying;  ///< The reachable includes that depend on the command.
    std::map<std::vector<bool>, BestPaths> bySignature;
    std::deque<BestPaths> ofSingleCommands;
    std::unordered_map<CommandId, const BestPaths*> byCommand;
  };

  Node nodeFor(FileId file) {
    if (nodeOf_[file] == kNone) {
      nodeOf_[file] = static_cast<Node>(files_.size());
      files_.push_back(file);
    }
    return nodeOf_[file];
  }

  bool importsModule(IncludeId id) const {
    return id != kNone && graph_.include(id).importsModule();
  }

  bool variesByCommand(IncludeId id) {
    return dependsOnCommand(graph_.include(id)) || view_.isAmbiguous(id);
  }

  const PathTable& table(Subgraph subgraph) {
    if (!tables_[subgraph]) {
      std::vector<Arc> arcs;
      std::ranges::copy_if(digraph_.arcs(), std::back_inserter(arcs), [&](const Arc& arc) {
        const Include& include = graph_.include(arc.id);
        if (!isActive(include) && subgraph < Invariant) return false;
        if (subgraph == TakenByAnyCommand || subgraph == Invariant) return !variesByCommand(arc.id);
        return subgraph != TakenByAllReaders || !dependsOnCommand(include);
      });
      tables_[subgraph].emplace(Digraph(files_.size(), arcs), ends_);
    }
    return *tables_[subgraph];
  }

  /// Finds the path's first inactive hop.
  AnnotatedPath annotate(Path path) const {
    const auto inactive = std::ranges::find_if_not(
        path.hops, [&](IncludeId id) { return isActive(graph_.include(id)); });
    const IncludeId hop = inactive == path.hops.end() ? kNone : *inactive;
    return {std::move(path), hop};
  }

  /// Marks the first hop that the translation unit in which the path starts does not take.
  AnnotatedPath markSkipped(AnnotatedPath path, const std::function<bool(IncludeId)>& takes) const {
    for (const IncludeId id : path.hops) {
      if (!takes(id)) path.inactiveHop = id;
      if (path.inactiveHop == id || importsModule(id)) break;
    }
    return path;
  }

  /// The paths from the file of a module that `importer`, which may be kNone, imports.
  const BestPaths& pathsOfModule(CommandId importer, Node node) {
    const ConfigurationSet configuration = importer == kNone ? 0 : view_.configurationOf(importer);
    const auto [known, isNew] = pathsOfModules_.try_emplace({configuration, node});
    if (!isNew) return known->second;
    const auto pathOf = [&](bool activeOnly) -> AnnotatedPath {
      const ModulePaths& paths = modulePaths_
                                     .try_emplace({configuration, activeOnly}, view_, digraph_,
                                                  files_, ends_, importer, activeOnly)
                                     .first->second;
      const Path path = paths.from(node);
      return {path, paths.firstSkipped(path)};
    };
    return known->second = {pathOf(true), pathOf(false)};
  }

  /// The paths that leave `reached`, the result of the last search, by an import of a module.
  AnnotatedPath throughImports(std::span<const Node> reached, CommandId importer, bool activeOnly,
                               const std::function<bool(const Arc&)>& mayFollow) {
    AnnotatedPath best;
    if (!hasImports_) return best;
    for (const Node node : reached) {
      for (const Arc& arc : digraph_.arcsFrom(node)) {
        if (!importsModule(arc.id) || !mayFollow(arc)) continue;
        const BestPaths& beyond = pathsOfModule(importer, arc.to);
        AnnotatedPath path = activeOnly ? beyond.active : beyond.inactive;
        std::vector<IncludeId> hops = search_->pathTo(node);
        hops.push_back(arc.id);
        path.hops.insert(path.hops.begin(), hops.begin(), hops.end());
        best.merge(path);
      }
    }
    return best;
  }

  /// The paths onward from `node`, to which `first` leads from `file`. If `first` is kNone, the
  /// chain starts at `node`, which is `file`.
  BestPaths pathsFrom(FileId file, IncludeId first, Node node) {
    const Include* include = first == kNone ? nullptr : &graph_.include(first);
    const bool startsActive = include == nullptr || isActive(*include);
    BestPaths paths;
    if (startsActive && table(TakenByAnyReader).reachesAnEnd(node)) {
      const Subgraph lowerBound =
          graph_.file(file).isRead() ? TakenByAllReaders : TakenByAnyCommand;
      paths.active = {table(lowerBound).from(node)};
      const bool everyReaderStarts = include == nullptr || !dependsOnCommand(*include);
      if (paths.active.exists() && (everyReaderStarts || graph_.configurations.size() < 2)) {
        paths.configurations = graph_.file(file).readIn;
        if (table(lowerBound).agreesWith(table(TakenByAnyReader), node)) return paths;
      }
    } else if (table(Invariant).agreesWith(table(Everything), node)) {
      paths.inactive = annotate(table(Invariant).from(node));
      return paths;
    }
    if (graph_.file(file).isRead()) {
      searchByCommand(file, first, node, paths);
    } else if (importsModule(first)) {
      if (startsActive) paths.active.merge(pathsOfModule(kNone, node).active);
      paths.inactive = pathsOfModule(kNone, node).inactive;
    } else {
      if (startsActive) paths.active.merge(throughUnreadFiles(file, node, true));
      if (!paths.active.exists()) paths.inactive = throughUnreadFiles(file, node, false);
    }
    return paths;
  }

  void searchByCommand(FileId file, IncludeId first, Node node, BestPaths& paths) {
    const bool startsActive = first == kNone || isActive(graph_.include(first));
    const bool startDepends = first != kNone && dependsOnCommand(graph_.include(first));
    const Path bestActive = startsActive ? table(TakenByAnyReader).from(node) : Path();
    const Path bestInactive = table(Everything).from(node);
    const auto tryCommand = [&](CommandId command) {
      const bool starts = startDepends ? graph_.include(first).isTakenBy(command) : startsActive;
      const BestPaths& own =
          importsModule(first) ? pathsOfModule(command, node) : pathsOfCommand(command, node);
      const ConfigurationSet configuration = view_.configurationOf(command);
      if (starts && own.active.exists()) {
        const bool addsSomething =
            paths.active.isImprovedBy(own.active) || (paths.configurations & configuration) == 0;
        if (addsSomething && view_.reads(command, file)) {
          paths.active.merge(own.active);
          paths.configurations |= configuration;
        }
      } else if (!paths.active.exists() && paths.inactive.isImprovedBy(own.inactive) &&
                 (starts || !variesByCommand(first) || view_.couldTake(command, first)) &&
                 view_.reads(command, file)) {
        AnnotatedPath path = own.inactive;
        if (!starts) path.inactiveHop = first;
        paths.inactive.merge(path);
      }
      if (bestActive.ends.empty()) return paths.inactive.equals(bestInactive);
      return paths.active.equals(bestActive) && paths.configurations == graph_.file(file).readIn;
    };
    // For the other readers of the file, a wide line resolves to another header.
    if (startDepends && !graph_.include(first).takenByDefault && view_.hasWideLine(file)) {
      for (const CommandId command : graph_.include(first).exceptions) {
        if (tryCommand(command)) break;
      }
    } else {
      view_.forEachCandidate({&file, 1}, tryCommand);
    }
  }

  /// From such a node, a command's signature would cost more than its search.
  bool leadsToWideLine(Node node) const {
    return !leadsToWideLine_.empty() && leadsToWideLine_[node];
  }

  NodeCache& cacheOf(Node node) {
    const auto [entry, isFirstVisit] = nodeCaches_.try_emplace(node);
    if (!isFirstVisit || leadsToWideLine(node)) return entry->second;
    const auto staysInUnit = [&](const Arc& arc) { return !importsModule(arc.id); };
    for (const Node below : search_->run(node, staysInUnit)) {
      for (const Arc& arc : digraph_.arcsFrom(below)) {
        if (variesByCommand(arc.id)) entry->second.varying.push_back(arc.id);
      }
    }
    return entry->second;
  }

  /// The path that a command could take with other macros.
  AnnotatedPath possiblePath(CommandId command, Node node) {
    return search(command, node, false, [&](const Arc& arc) {
      return !variesByCommand(arc.id) || view_.couldTake(command, arc.id);
    });
  }

  std::vector<bool> signatureOf(CommandId command, std::span<const IncludeId> varying) {
    std::vector<bool> signature = view_.signatureOf(command, varying);
    // What a module takes depends on the importer's configuration.
    if (hasImports_) signature.resize(signature.size() + graph_.commands[command].configuration);
    return signature;
  }

  /// The paths from `node` for a command that reads its file.
  const BestPaths& pathsOfCommand(CommandId command, Node node) {
    NodeCache& cache = cacheOf(node);
    const BestPaths*& known = cache.byCommand[command];
    if (known != nullptr) return *known;
    if (leadsToWideLine(node)) {
      known = &cache.ofSingleCommands.emplace_back(searchAs(command, node));
      return *known;
    }
    const auto [found, isNew] = cache.bySignature.try_emplace(signatureOf(command, cache.varying));
    if (isNew) found->second = searchAs(command, node);
    known = &found->second;
    return *known;
  }

  BestPaths searchAs(CommandId command, Node node) {
    const auto takes = [&](IncludeId id) {
      const Include& hop = graph_.include(id);
      return hop.seenByCompiler() ? hop.isTakenBy(command) : isActive(hop);
    };
    BestPaths paths;
    paths.active = search(command, node, true, [&](const Arc& arc) { return takes(arc.id); });
    paths.inactive = markSkipped(possiblePath(command, node), takes);
    return paths;
  }

  /// `mayFollow` decides within the command's translation unit, and `activeOnly` beyond it.
  AnnotatedPath search(CommandId command, Node start, bool activeOnly,
                       const std::function<bool(const Arc&)>& mayFollow) {
    PathSearch::ArcFilter candidates;
    if (leadsToWideLine(start)) {
      candidates = [&](Node node) -> std::optional<std::vector<IncludeId>> {
        if (!view_.hasWideLine(files_[node])) return std::nullopt;
        return view_.includesFor(command, files_[node]);
      };
    }
    const auto staysInUnit = [&](const Arc& arc) {
      return !importsModule(arc.id) && mayFollow(arc);
    };
    const std::vector<Node>& reached = hasImports_ ? search_->run(start, staysInUnit, candidates)
                                                   : search_->run(start, mayFollow, candidates);
    AnnotatedPath path;
    std::ranges::copy_if(reached, std::back_inserter(path.ends),
                         [&](Node node) { return isEnd_[node]; });
    if (!path.ends.empty()) path.hops = search_->pathTo(path.ends.front());
    std::ranges::sort(path.ends);
    path.merge(throughImports(reached, command, activeOnly, mayFollow));
    return path;
  }

  /// The paths that the commands would take from `node`, whether or not they read its file.
  BestPaths borrowedPaths(std::span<const CommandId> commands, Node node) {
    BestPaths paths;
    std::set<std::vector<bool>> signatures;
    const std::vector<IncludeId>& varying = cacheOf(node).varying;
    for (const CommandId command : commands) {
      const auto takes = [&](IncludeId id) { return view_.wouldTake(command, id); };
      std::vector<bool> signature = signatureOf(command, varying);
      std::ranges::transform(varying, std::back_inserter(signature), takes);
      if (!signatures.insert(std::move(signature)).second && !leadsToWideLine(node)) continue;
      paths.active.merge(
          search(command, node, true, [&](const Arc& arc) { return takes(arc.id); }));
      paths.inactive.merge(markSkipped(possiblePath(command, node), takes));
      if ((varying.empty() && !leadsToWideLine(node)) ||
          (paths.active.exists() && paths.active.equals(table(TakenByAnyReader).from(node))))
        break;
    }
    return paths;
  }

  /// The paths onward from an entry, for a chain that starts in the unread `file`. The commands
  /// nearest to `file` most likely belong to its target, so they decide. If there are none, any
  /// command that reads the entry will do.
  const BestPaths& pathsFromEntry(Node entry, FileId file) {
    const std::span<const CommandId> near = view_.commandsNear(file);
    const std::tuple key(entry, near.data(), near.size());
    if (const auto known = entryPaths_.find(key); known != entryPaths_.end()) return known->second;
    BestPaths paths =
        near.empty() ? pathsFrom(files_[entry], kNone, entry) : borrowedPaths(near, entry);
    return entryPaths_[key] = std::move(paths);
  }

  AnnotatedPath throughUnreadFiles(FileId file, Node start, bool activeOnly) {
    const auto isEntry = [&](Node node) {
      return isEnd_[node] || graph_.file(files_[node]).isRead();
    };
    const auto mayFollow = [&](const Arc& arc) {
      return !isEntry(arc.from) && (!activeOnly || isActive(graph_.include(arc.id)));
    };
    std::vector<std::pair<Node, std::vector<IncludeId>>> entries;
    const std::vector<Node>& reached = search_->run(
        start, [&](const Arc& arc) { return !importsModule(arc.id) && mayFollow(arc); });
    for (const Node node : reached) {
      if (isEntry(node)) entries.emplace_back(node, search_->pathTo(node));
    }
    AnnotatedPath best = markSkipped(throughImports(reached, kNone, activeOnly, mayFollow),
                                     [&](IncludeId id) { return isActive(graph_.include(id)); });
    for (auto& [entry, hops] : entries) {
      const BestPaths& beyond = pathsFromEntry(entry, file);
      const AnnotatedPath& rest =
          activeOnly || beyond.active.exists() ? beyond.active : beyond.inactive;
      AnnotatedPath path = annotate({std::move(hops), rest.ends});
      if (path.inactiveHop == kNone) path.inactiveHop = rest.inactiveHop;
      path.hops.insert(path.hops.end(), rest.hops.begin(), rest.hops.end());
      best.merge(path);
    }
    return best;
  }

  TranslationUnitView& view_;
  const Graph& graph_;
  std::vector<Node> nodeOf_;
  std::vector<FileId> files_;
  std::vector<bool> isEnd_;
  std::vector<Node> ends_;
  Digraph digraph_;                    ///< Only the hops that lead on to an end.
  std::vector<bool> leadsToWideLine_;  ///< By node; empty if none does.
  bool hasImports_ = false;            ///< Some arc of `digraph_` imports a module.
  std::optional<PathSearch> search_;
  std::optional<PathTable> tables_[Everything + 1];
  std::unordered_map<Node, NodeCache> nodeCaches_;
  std::map<std::tuple<Node, const CommandId*, std::size_t>, BestPaths> entryPaths_;
  std::map<std::pair<ConfigurationSet, bool>, ModulePaths> modulePaths_;
  std::map<std::pair<ConfigurationSet, Node>, BestPaths> pathsOfModules_;
};

}  // namespace

Chain chainOf(TranslationUnitView& view, IncludeId id) {
  const Graph& graph = view.graph();
  const Include& include = graph.include(id);
  if (!isActive(include)) return {{id}, {include.to}, id};
  const ConfigurationSet readIn = graph.file(include.from).readIn;
  if (!dependsOnCommand(include) || graph.configurations.size() < 2) {
    return {{id}, {include.to}, kNone, readIn};
  }
  ConfigurationSet takenIn = 0;
  view.forEachCandidate({&include.from, 1}, [&](CommandId command) {
    const ConfigurationSet configuration = view.configurationOf(command);
    if ((takenIn & configuration) == 0 && include.isTakenBy(command) &&
        view.reads(command, include.from)) {
      takenIn |= configuration;
    }
    return takenIn == readIn;
  });
  return {{id}, {include.to}, kNone, takenIn};
}

std::vector<Chain> findChains(TranslationUnitView& view, std::span<const IncludeId> firstHops,
                              const ChainQuery& query) {
  std::vector<Chain> chains;
  std::vector<IncludeId> longer;
  for (const IncludeId first : firstHops) {
    const Include& include = view.graph().include(first);
    if (!isHop(include) || !query.follows(first)) continue;
    if (query.isEnd(include.to)) {
      chains.push_back(chainOf(view, first));
    } else {
      longer.push_back(first);
    }
  }
  if (longer.empty()) return chains;
  ChainFinder finder(view, longer, query);
  for (const IncludeId first : longer) {
    if (std::optional<Chain> chain = finder.through(first)) chains.push_back(std::move(*chain));
  }
  return chains;
}

std::optional<Chain> findShortestChain(const Graph& graph, std::span<const FileId> from,
                                       std::span<const FileId> to) {
  std::vector<bool> isStart(graph.files().size());
  std::vector<bool> isEnd(graph.files().size());
  std::vector<IncludeId> firstHops;
  for (const FileId file : to) isEnd[file] = true;
  for (const FileId file : from) {
    isStart[file] = true;
    firstHops.insert(firstHops.end(), graph.file(file).includes.begin(),
                     graph.file(file).includes.end());
  }
  TranslationUnitView view(graph);
  const auto leavesStarts = [&](IncludeId id) {
    return isEnd[graph.include(id).to] || !isStart[graph.include(id).to];
  };
  const std::vector<Chain> chains =
      findChains(view, firstHops, {[&](FileId file) -> bool { return isEnd[file]; }, leavesStarts});
  if (chains.empty()) return std::nullopt;
  return std::ranges::min(chains, {}, [](const Chain& chain) {
    return std::pair(!chain.isActive(), chain.hops.size());
  });
}

}  // namespace layerlint
