#include "graph/cost.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <tuple>

#include "graph/algorithms/dominators.h"
#include "support/parallel.h"
#include "support/paths.h"
#include "support/text.h"

namespace layerlint {
namespace {

struct Total {
  std::atomic<std::uint32_t> sources;
  std::atomic<std::uint64_t> bytes;
};

struct Totals {
  std::vector<Total> files;
  std::vector<Total> includes;
  std::atomic<std::uint64_t> bytes;
};

/// Adds up the costs of one translation unit after another, from its dominator tree: removing a
/// header removes the files that it dominates. The time is near linear in what each reads.
class CostCounter {
 public:
  CostCounter(const Graph& graph, const std::vector<bool>& ranked, Totals& totals)
      : graph_(graph), ranked_(ranked), totals_(totals) {}

  /// A source that is compiled several times counts as one source.
  void addSource(FileId source, const std::vector<CommandId>& commands) {
    nodeOf_.resize(graph_.files().size(), kNone);
    for (const CommandId command : commands) {
      walk(source, command);
      addCosts(source);
    }
    if (commands.size() > 1) {
      std::ranges::sort(touched_);
      touched_.erase(std::ranges::unique(touched_).begin(), touched_.end());
    }
    for (Total* total : touched_) ++total->sources;
    touched_.clear();
  }

 private:
  /// Node 0 is the command, which leads to its source and its forced includes. Without a
  /// build, the command is kNone.
  void walk(FileId source, CommandId command) {
    files_ = {kNone};
    parents_ = {0};
    arcs_.clear();
    std::vector<FileId> roots;
    if (command != kNone) roots = graph_.commands[command].forcedIncludes;
    roots.push_back(source);
    for (const FileId root : roots) {
      enter(0, root, kNone);
      while (!open_.empty()) {
        auto& [node, next] = open_.back();
        const std::vector<IncludeId>& includes = graph_.file(files_[node]).includes;
        if (next == includes.size()) {
          open_.pop_back();
        } else if (const IncludeId id = includes[next++]; leadsOn(graph_.include(id), command)) {
          enter(node, graph_.include(id).to, id);
        }
      }
    }
    for (std::size_t node = 1; node < files_.size(); ++node) nodeOf_[files_[node]] = kNone;
  }

  void enter(std::uint32_t from, FileId file, IncludeId by) {
    if (nodeOf_[file] == kNone) {
      nodeOf_[file] = files_.size();
      files_.push_back(file);
      parents_.push_back(from);
      open_.emplace_back(nodeOf_[file], 0);
    }
    arcs_.push_back({from, nodeOf_[file], by});
  }

  void addCosts(FileId source) {
    const explore::Dominators dominators(parents_, arcs_);
    std::vector<std::uint64_t> bytes(files_.size());
    for (std::size_t node = files_.size() - 1; node > 0; --node) {
      const FileId file = files_[node];
      if (const auto& text = graph_.file(file).text) bytes[node] += text->size;
      bytes[dominators.above(node)] += bytes[node];
      if (file != source && ranked_[file]) add(totals_.files[file], bytes[node]);
    }
    totals_.bytes += bytes[0];

    // A back edge, from a file that the header dominates, is no alternative path to the header.
    std::erase_if(arcs_, [&](const Arc& arc) { return dominators.dominates(arc.to, arc.from); });
    std::vector<std::uint32_t> inDegree(files_.size());
    for (const Arc& arc : arcs_) ++inDegree[arc.to];
    for (const Arc& arc : arcs_) {
      if (inDegree[arc.to] == 1 && arc.id != kNone && ranked_[files_[arc.from]]) {
        add(totals_.includes[arc.id], bytes[arc.to]);
      }
    }
  }

  void add(Total& total, std::uint64_t bytes) {
    total.bytes += bytes;
    touched_.push_back(&total);
  }

  const Graph& graph_;
  const std::vector<bool>& ranked_;
  Totals& totals_;
  std::vector<std::uint32_t> nodeOf_;
  std::vector<FileId> files_;
  std::vector<std::uint32_t> parents_;
  std::vector<Arc> arcs_;
  std::vector<std::pair<std::uint32_t, std::size_t>> open_;  ///< A node and its next include.
  std::vector<Total*> touched_;
};

std::vector<Cost> costsAmong(const std::vector<Total>& totals) {
  std::vector<Cost> costs;
  for (std::uint32_t id = 0; id < totals.size(); ++id) {
    if (totals[id].sources != 0) costs.push_back({id, totals[id].sources, totals[id].bytes});
  }
  return costs;
}

}  // namespace

std::map<FileId, std::vector<CommandId>> commandsBySource(const Graph& graph, bool estimates) {
  std::map<FileId, std::vector<CommandId>> bySource;
  if (!estimates) {
    for (CommandId id = 0; id < graph.commands.size(); ++id) {
      if (graph.commands[id].source != kNone) bySource[graph.commands[id].source].push_back(id);
    }
    return bySource;
  }
  for (const auto isUnit : {isSourcePath, isHeaderPath}) {
    for (FileId id = 0; id < graph.files().size(); ++id) {
      if (graph.file(id).isProject() && isUnit(graph.file(id).name)) bySource[id] = {kNone};
    }
    if (!bySource.empty()) break;
  }
  return bySource;
}

bool leadsOn(const Include& include, CommandId command) {
  // What is imported is compiled once, and not for each importer.
  if (include.isImport()) return false;
  return command != kNone ? include.isTakenBy(command) : include.status == EdgeStatus::Inferred;
}

std::string amountOf(std::uint64_t bytes) {
  if (bytes < 1000) return concat(bytes, " B");
  constexpr std::string_view kPrefixes = "kMGTPE";
  std::size_t prefix = 0;
  std::uint64_t tenth = 100;
  for (; (bytes + tenth / 2) / tenth >= 10'000; ++prefix) tenth *= 1000;
  const std::uint64_t tenths = (bytes + tenth / 2) / tenth;
  return concat(tenths / 10, '.', tenths % 10, ' ', kPrefixes[prefix], 'B');
}

bool costsAreEstimates(const Graph& graph) {
  return !graph.configurations.empty() && std::ranges::none_of(graph.files(), [](const File& file) {
    return file.isProject() && file.isRead();
  });
}

Costs costsOf(const Graph& graph, const std::vector<bool>& ranked, std::size_t most,
              unsigned jobs) {
  const std::map<FileId, std::vector<CommandId>> bySource =
      commandsBySource(graph, costsAreEstimates(graph));
  const std::vector<std::pair<FileId, std::vector<CommandId>>> sources(bySource.begin(),
                                                                       bySource.end());
  Totals totals = {std::vector<Total>(graph.files().size()),
                   std::vector<Total>(graph.includes().size())};
  std::vector<CostCounter> counters(jobs, CostCounter(graph, ranked, totals));
  parallelFor(sources.size(), jobs, [&](std::size_t source, unsigned worker) {
    counters[worker].addSource(sources[source].first, sources[source].second);
  });

  Costs costs = {costsAmong(totals.files), costsAmong(totals.includes),
                 static_cast<std::uint32_t>(sources.size()), totals.bytes};
  std::erase_if(costs.includes, [](const Cost& cost) { return cost.bytes == 0; });
  std::ranges::sort(costs.headers, [](const Cost& one, const Cost& other) {
    return std::tie(other.sources, other.bytes, one.id) <
           std::tie(one.sources, one.bytes, other.id);
  });
  std::ranges::sort(costs.includes, [](const Cost& one, const Cost& other) {
    return std::tie(other.bytes, one.id) < std::tie(one.bytes, other.id);
  });
  if (most != 0 && costs.headers.size() > most) costs.headers.resize(most);
  if (most != 0 && costs.includes.size() > most) costs.includes.resize(most);
  return costs;
}

}  // namespace layerlint
