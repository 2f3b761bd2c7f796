#include "scan/readings.h"

#include <algorithm>
#include <numeric>

#include "support/binary.h"
#include "support/text.h"

namespace layerlint::scan {

std::uint64_t Readings::configurationsOf(std::uint32_t reading) const {
  std::uint64_t configurations = 0;
  for (std::uint32_t lane = 0; lane + 1 < lanes; ++lane) {
    if (uses[std::size_t{reading} * lanes + lane] != 0) configurations |= std::uint64_t{1} << lane;
  }
  return configurations;
}

Replay::Replay(const Readings& readings, std::size_t fileCount)
    : readings_(readings), isOpen_(fileCount, true), seenIn_(fileCount), current_(readings.usual) {
  current_.resize(fileCount, kNone);
}

void Replay::narrowTo(const std::vector<std::uint32_t>& files) {
  // The includers of each file, packed: those of file f lie from starts[f] to starts[f + 1].
  std::vector<std::uint32_t> starts(isOpen_.size() + 1);
  for (const Reading& reading : readings_.all) {
    for (const Edge& edge : reading.edges) ++starts[edge.target];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> includers(starts.back());
  for (const Reading& reading : readings_.all) {
    for (const Edge& edge : reading.edges) includers[--starts[edge.target]] = reading.file;
  }

  isOpen_.assign(isOpen_.size(), false);
  for (waiting_ = files; !waiting_.empty();) {
    const std::uint32_t file = waiting_.back();
    waiting_.pop_back();
    if (isOpen_[file]) continue;
    isOpen_[file] = true;
    waiting_.insert(waiting_.end(), includers.begin() + starts[file],
                    includers.begin() + starts[file + 1]);
  }
}

void Replay::forEachReading(const Unit& unit, const Visit& visit) {
  ++round_;
  const auto reach = [&](std::uint32_t file) {
    if (seenIn_[file] == round_ || !isOpen_[file]) return;
    seenIn_[file] = round_;
    waiting_.push_back(file);
  };
  if (unit.source != kNone) reach(unit.source);
  for (const std::uint32_t file : unit.forcedIncludes) reach(file);
  if (waiting_.empty()) return;

  for (const std::uint32_t reading : unit.deviations)
    current_[readings_.all[reading].file] = reading;
  while (!waiting_.empty()) {
    const std::uint32_t reading = current_[waiting_.back()];
    waiting_.pop_back();
    if (reading == kNone) continue;  // A missing file.
    visit(reading);
    for (const Edge& edge : readings_.all[reading].edges) reach(edge.target);
  }
  for (const std::uint32_t reading : unit.deviations) {
    const std::uint32_t file = readings_.all[reading].file;
    current_[file] = readings_.usual[file];
  }
}

ReadingStore::ReadingStore(Readings& readings) : readings_(readings) {
  byHash_.reserve(readings.all.size());
  for (std::uint32_t index = 0; index < readings.all.size(); ++index) {
    byHash_.emplace(hashOf(toBytes(readings.all[index])), index);
  }
}

ReadingStore::Entry ReadingStore::add(Reading reading) {
  const std::uint64_t hash = hashOf(toBytes(reading));
  const std::uint32_t file = reading.file;
  const std::lock_guard lock(mutex_);
  const auto [known, isNew] = byHash_.try_emplace(hash, readings_.all.size());
  if (isNew) {
    readings_.all.push_back(std::move(reading));
    readings_.uses.resize(readings_.all.size() * readings_.lanes);
    if (file >= readings_.usual.size()) readings_.usual.resize(file + 1, kNone);
    if (readings_.usual[file] == kNone) readings_.usual[file] = known->second;
  }
  return {known->second, readings_.usual[file] == known->second};
}

void ReadingStore::addUses(std::span<const std::uint32_t> counts) {
  const std::lock_guard lock(mutex_);
  for (std::size_t index = 0; index < std::min(counts.size(), readings_.uses.size()); ++index) {
    readings_.uses[index] += counts[index];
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

ReadingStore::Entry Recorder::entryOf(std::uint32_t file) {
  FileState& state = files_[file];
  const std::uint64_t digest = state.isEntered ? state.digest : ~state.digest;
  if (state.lastEntry.reading != kNone && state.lastDigest == digest) return state.lastEntry;
  ReadingStore::Entry& entry = byDigest_[digest];
  if (entry.reading == kNone) {
    Reading reading{file, state.isEntered};
    for (std::uint32_t at = state.lastTaken; at != kNone; at = taken_[at].previous) {
      reading.edges.push_back(taken_[at].edge);
    }
    std::ranges::sort(reading.edges);
    reading.edges.erase(std::ranges::unique(reading.edges).begin(), reading.edges.end());
    entry = store_.add(std::move(reading));
  }
  state.lastDigest = digest;
  return state.lastEntry = entry;
}

void Recorder::finish(Unit& unit) {
  for (const std::uint32_t file : visited_) {
    const ReadingStore::Entry entry = entryOf(file);
    if (!entry.isUsual) unit.deviations.push_back(entry.reading);
    const std::size_t index = std::size_t{entry.reading} * store_.lanes() + unit.lane;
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
