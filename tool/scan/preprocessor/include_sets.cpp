#include "scan/preprocessor/include_sets.h"

#include <algorithm>
#include <numeric>

#include "support/binary.h"
#include "support/text.h"

namespace layerlint::scan {

std::uint64_t IncludeSets::configurationsOf(std::uint32_t includeSet) const {
  std::uint64_t configurations = 0;
  for (std::uint32_t configuration = 0; configuration + 1 < configurationCount; ++configuration) {
    if (uses[std::size_t{includeSet} * configurationCount + configuration] != 0)
      configurations |= std::uint64_t{1} << configuration;
  }
  return configurations;
}

Replay::Replay(const IncludeSets& includeSets, std::size_t fileCount)
    : includeSets_(includeSets),
      isRelevant_(fileCount, true),
      visitedIn_(fileCount),
      current_(includeSets.usual) {
  current_.resize(fileCount, kNone);
}

void Replay::narrowTo(const std::vector<std::uint32_t>& files) {
  // The includers of each file, packed: those of file f lie from starts[f] to starts[f + 1].
  std::vector<std::uint32_t> starts(isRelevant_.size() + 1);
  for (const IncludeSet& includeSet : includeSets_.all) {
    for (const Edge& edge : includeSet.edges) ++starts[edge.target];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> includers(starts.back());
  for (const IncludeSet& includeSet : includeSets_.all) {
    for (const Edge& edge : includeSet.edges) includers[--starts[edge.target]] = includeSet.file;
  }

  isRelevant_.assign(isRelevant_.size(), false);
  for (waiting_ = files; !waiting_.empty();) {
    const std::uint32_t file = waiting_.back();
    waiting_.pop_back();
    if (isRelevant_[file]) continue;
    isRelevant_[file] = true;
    waiting_.insert(waiting_.end(), includers.begin() + starts[file],
                    includers.begin() + starts[file + 1]);
  }
}

void Replay::forEachIncludeSet(const TranslationUnit& unit, const Visit& visit) {
  ++generation_;
  const auto reach = [&](std::uint32_t file) {
    if (visitedIn_[file] == generation_ || !isRelevant_[file]) return;
    visitedIn_[file] = generation_;
    waiting_.push_back(file);
  };
  if (unit.source != kNone) reach(unit.source);
  for (const std::uint32_t file : unit.forcedIncludes) reach(file);
  if (waiting_.empty()) return;

  for (const std::uint32_t includeSet : unit.deviations)
    current_[includeSets_.all[includeSet].file] = includeSet;
  while (!waiting_.empty()) {
    const std::uint32_t includeSet = current_[waiting_.back()];
    waiting_.pop_back();
    if (includeSet == kNone) continue;  // A missing file.
    visit(includeSet);
    for (const Edge& edge : includeSets_.all[includeSet].edges) reach(edge.target);
  }
  for (const std::uint32_t includeSet : unit.deviations) {
    const std::uint32_t file = includeSets_.all[includeSet].file;
    current_[file] = includeSets_.usual[file];
  }
}

IncludeSetStore::IncludeSetStore(IncludeSets& includeSets) : includeSets_(includeSets) {
  byHash_.reserve(includeSets.all.size());
  for (std::uint32_t index = 0; index < includeSets.all.size(); ++index) {
    byHash_.emplace(hashOf(toBytes(includeSets.all[index])), index);
  }
}

IncludeSetStore::Entry IncludeSetStore::add(IncludeSet includeSet) {
  const std::uint64_t hash = hashOf(toBytes(includeSet));
  const std::uint32_t file = includeSet.file;
  const std::lock_guard lock(mutex_);
  const auto [known, isNew] = byHash_.try_emplace(hash, includeSets_.all.size());
  if (isNew) {
    includeSets_.all.push_back(std::move(includeSet));
    includeSets_.uses.resize(includeSets_.all.size() * includeSets_.configurationCount);
    if (file >= includeSets_.usual.size()) includeSets_.usual.resize(file + 1, kNone);
    if (includeSets_.usual[file] == kNone) includeSets_.usual[file] = known->second;
  }
  return {known->second, includeSets_.usual[file] == known->second};
}

void IncludeSetStore::addUses(std::span<const std::uint32_t> counts) {
  const std::lock_guard lock(mutex_);
  for (std::size_t index = 0; index < std::min(counts.size(), includeSets_.uses.size()); ++index) {
    includeSets_.uses[index] += counts[index];
  }
}

void Recorder::restart() {
  for (const std::uint32_t file : visited_) {
    FileState& state = files_[file];
    state = {.lastEntry = state.lastEntry, .lastDigest = state.lastDigest};
  }
  visited_.clear();
  taken_.clear();
}

IncludeSetStore::Entry Recorder::entryOf(std::uint32_t file) {
  FileState& state = files_[file];
  const std::uint64_t digest = state.isEntered ? state.digest : ~state.digest;
  if (state.lastEntry.includeSet != kNone && state.lastDigest == digest) return state.lastEntry;
  IncludeSetStore::Entry& entry = byDigest_[digest];
  if (entry.includeSet == kNone) {
    IncludeSet includeSet{file, state.isEntered};
    for (std::uint32_t at = state.lastTaken; at != kNone; at = taken_[at].previous) {
      includeSet.edges.push_back(taken_[at].edge);
    }
    std::ranges::sort(includeSet.edges);
    includeSet.edges.erase(std::ranges::unique(includeSet.edges).begin(), includeSet.edges.end());
    entry = store_.add(std::move(includeSet));
  }
  state.lastDigest = digest;
  return state.lastEntry = entry;
}

void Recorder::finish(TranslationUnit& unit) {
  for (const std::uint32_t file : visited_) {
    const IncludeSetStore::Entry entry = entryOf(file);
    if (!entry.isUsual) unit.deviations.push_back(entry.includeSet);
    const std::size_t index =
        std::size_t{entry.includeSet} * store_.configurationCount() + unit.configuration;
    if (index >= uses_.size()) uses_.resize(index + index / 2 + 64);
    ++uses_[index];
  }
  unit.deviations.shrink_to_fit();
  restart();
}

void Recorder::flush() {
  store_.addUses(uses_);
  uses_.clear();
}

}  // namespace layerlint::scan
