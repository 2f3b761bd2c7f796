#include "symbols/parse_store.h"

#include "support/limits.h"
#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::string_view kEntry = "parses";
using Stored = std::pair<std::vector<std::string>, std::vector<ParseRecord>>;

}  // namespace

ParseStore::ParseStore(Cache cache) : cache_(std::move(cache)) {
  Stored stored = cache_.load<Stored>(kEntry).value_or(Stored());
  paths_ = std::move(stored.first);
  for (std::uint32_t index = 0; index < paths_.size(); ++index) indexOfPath_[paths_[index]] = index;
  for (const ParseRecord& record : stored.second) records_.emplace(record.header, record);
}

void ParseStore::open(const Graph& graph, const Overlays& overlays) {
  graph_ = &graph;
  overlays_ = &overlays;
  currentKeys_.clear();
}

const ParseRecord* ParseStore::find(const std::string& header) const {
  const auto found = records_.find(header);
  return found == records_.end() ? nullptr : &found->second;
}

std::uint64_t ParseStore::keyOf(const std::string& path, std::uint64_t contentHash) const {
  BinaryWriter writer;
  writer(path, contentHash);
  // A header that appears, or that comes to hide another, changes no file that was read.
  if (const FileId id = graph_->findPath(path); id != kNone && graph_->file(id).isProject()) {
    for (const IncludeId includeId : graph_->file(id).includes) {
      const Include& include = graph_->include(includeId);
      if (include.status != EdgeStatus::Refuted) writer(graph_->file(include.to).path);
    }
  }
  return hashOf(writer.take());
}

std::uint64_t ParseStore::currentKeyOf(std::uint32_t input) {
  const auto [known, isNew] = currentKeys_.try_emplace(input);
  if (!isNew) return known->second;
  const std::string& path = paths_[input];
  const FileId id = graph_->findPath(path);
  std::uint64_t hash = 0;
  if (const auto unsaved = overlays_->find(path); unsaved != overlays_->end()) {
    hash = hashOf(unsaved->second);
  } else if (id != kNone && graph_->file(id).text != nullptr) {
    hash = graph_->file(id).text->contentHash;
  } else if (const auto contents = tryReadFile(path, kLargestSource)) {
    hash = hashOf(*contents);
  }
  return known->second = keyOf(path, hash);
}

bool ParseStore::holds(const ParseRecord& record) {
  std::uint64_t key = 0;
  for (const std::uint32_t input : record.inputs) key += currentKeyOf(input);
  return !record.inputs.empty() && key == record.inputsKey;
}

void ParseStore::put(ParseRecord record,
                     const std::vector<std::pair<std::string, std::uint64_t>>& inputs) {
  for (const auto& [path, hash] : inputs) {
    const auto [known, isNew] = indexOfPath_.try_emplace(path, paths_.size());
    if (isNew) paths_.push_back(path);
    record.inputs.push_back(known->second);
    record.inputsKey += keyOf(path, hash);
  }
  ParseRecord& place = records_[record.header];
  place = std::move(record);
}

void ParseStore::save() {
  if (!cache_.enabled()) return;
  Stored stored = {paths_, {}};
  for (const auto& [header, record] : records_) {
    if (graph_->findPath(header) != kNone) stored.second.push_back(record);
  }
  cache_.store(kEntry, stored);
}

}  // namespace layerlint
