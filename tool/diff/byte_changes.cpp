#include "diff/byte_changes.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "diff/walk.h"
#include "graph/cost.h"
#include "support/parallel.h"

namespace layerlint::diff {
namespace {

struct Unit {
  FileId source = kNone;
  CommandId command = kNone;
};

/// The base's translation unit and the branch's. Either may be absent.
std::vector<std::pair<Unit, Unit>> pairUnits(const GraphPair& graphs, bool estimates) {
  auto unpaired = commandsBySource(graphs.before.graph, estimates);
  std::vector<std::pair<Unit, Unit>> pairs;
  for (const auto& [source, commands] : commandsBySource(graphs.after.graph, estimates)) {
    // Both graphs have a source's commands in the order of the database.
    const auto old = unpaired.find(graphs.after.otherFile[source]);
    const bool isPaired = old != unpaired.end() && old->second.size() == commands.size();
    for (std::size_t index = 0; index < commands.size(); ++index) {
      pairs.emplace_back(isPaired ? Unit{old->first, old->second[index]} : Unit(),
                         Unit{source, commands[index]});
    }
    if (isPaired) unpaired.erase(old);
  }
  for (const auto& [source, commands] : unpaired) {
    for (const CommandId command : commands) pairs.emplace_back(Unit{source, command}, Unit());
  }
  return pairs;
}

std::uint64_t sizeOf(const File& file) {
  return file.text != nullptr ? file.text->size : 0;
}

std::uint64_t bytesIn(const Walk& walk, const Graph& graph) {
  std::uint64_t bytes = 0;
  for (const FileId file : walk.files()) bytes += sizeOf(graph.file(file));
  return bytes;
}

using Blame = std::map<IncludeId, std::uint64_t>;

Blame blameFor(const Side& side, Walk& own, const Walk& other) {
  Blame blame;
  own.forEachNewFile([&](FileId file) { return !other.has(side.otherFile[file]); },
                     [&](FileId file, IncludeId include) {
                       if (include != kNone) blame[include] += sizeOf(side.graph.file(file));
                     });
  return blame;
}

class BlameTotals {
 public:
  void add(const Blame& blame) {
    for (const auto& [include, bytes] : blame) {
      if (bytes == 0) continue;
      ++totals_[include].commands;
      totals_[include].bytes += bytes;
    }
  }

  std::vector<IncludeBytes> ranked(const Graph& graph) const {
    std::vector<IncludeBytes> ranked;
    for (const auto& [include, total] : totals_) {
      ranked.emplace_back(total).include = describeInclude(graph, include);
    }
    std::ranges::sort(ranked, [](const IncludeBytes& one, const IncludeBytes& other) {
      return std::tie(other.bytes, one.include.location, one.include.to) <
             std::tie(one.bytes, other.include.location, other.include.to);
    });
    return ranked;
  }

 private:
  std::map<IncludeId, IncludeBytes> totals_;
};

}  // namespace

ByteChanges compareBytes(const GraphPair& graphs, unsigned jobs) {
  const Graph& base = graphs.before.graph;
  const Graph& branch = graphs.after.graph;
  ByteChanges changes = {.areEstimates = costsAreEstimates(branch)};
  const std::vector<std::pair<Unit, Unit>> pairs = pairUnits(graphs, changes.areEstimates);
  std::vector<std::pair<Walk, Walk>> walks(jobs, {Walk(base), Walk(branch)});
  BlameTotals added;
  BlameTotals removed;
  std::mutex mutex;
  parallelFor(pairs.size(), jobs, [&](std::size_t index, unsigned worker) {
    auto& [old, now] = walks[worker];
    const auto& [oldUnit, unit] = pairs[index];
    old.through(oldUnit.source, oldUnit.command);
    now.through(unit.source, unit.command);
    const std::uint64_t before = bytesIn(old, base);
    const std::uint64_t after = bytesIn(now, branch);
    const Blame more = blameFor(graphs.after, now, old);
    const Blame less = blameFor(graphs.before, old, now);
    const std::lock_guard lock(mutex);
    changes.before += before;
    changes.after += after;
    added.add(more);
    removed.add(less);
    if (oldUnit.source != kNone) return;
    ++changes.newCommands;
    changes.ofNewCommands += after;
  });
  changes.added = added.ranked(branch);
  changes.removed = removed.ranked(base);
  return changes;
}

}  // namespace layerlint::diff
