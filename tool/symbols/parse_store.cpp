#include "symbols/parse_store.h"

#include <functional>

#include "support/limits.h"
#include "support/paths.h"
#include "support/portable_keys.h"
#include "support/text.h"

namespace layerlint {
namespace {

void translate(ParseRecord& record, SymbolTranslator& translator) {
  translator.translate(record.symbols);
  for (std::uint32_t& path : record.scope) translator.translatePath(path);
  for (std::uint32_t& path : record.inputs) translator.translatePath(path);
}

}  // namespace

struct ParseStore::Stored {
  std::vector<std::string> paths;
  std::vector<Symbol> symbols;
  std::vector<ParseRecord> records;

  void fields(auto& visit) { visit(paths, symbols, records); }

  void forEachPath(const std::function<void(std::string&)>& change) {
    for (std::string& path : paths) change(path);
    for (ParseRecord& record : records) {
      ParseError& error = record.error;
      for (std::string* path : {&record.path, &record.flagsSource, &error.where.path})
        change(*path);
      for (auto* locations : {&error.includeStack, &error.notes, &error.noteStacks}) {
        for (StoredLocation& location : *locations) change(location.path);
      }
      for (auto& [location, name] : record.usings) change(location.path);
    }
  }
};

ParseStore::ParseStore(Cache cache, std::string entry, std::string root)
    : cache_(std::move(cache)), entry_(std::move(entry)), root_(std::move(root)) {
  Stored stored = load(cache_, entry_).value_or(Stored());
  table_ = std::make_unique<SymbolTable>(std::move(stored.paths), std::move(stored.symbols));
  for (ParseRecord& record : stored.records) records_[keyOf(record)] = std::move(record);
}

ParseStore::Key ParseStore::keyOf(const ParseRecord& record) {
  return {record.path, record.isCommand ? std::optional(record.flagsKey) : std::nullopt};
}

std::optional<ParseStore::Stored> ParseStore::load(const Cache& cache,
                                                   std::string_view entry) const {
  std::optional<Stored> stored = cache.load<Stored>(entry);
  if (!stored) return std::nullopt;
  stored->forEachPath([&](std::string& path) {
    if (!path.empty() && !path.starts_with('<')) path = joinPath(root_, path);
  });
  return stored;
}

void ParseStore::open(const Graph& graph, const Overlays& overlays) {
  graph_ = &graph;
  overlays_ = &overlays;
  currentKeys_.clear();
}

const ParseRecord* ParseStore::find(const std::string& path,
                                    std::optional<std::uint64_t> commandFlags) const {
  const auto found = records_.find({path, commandFlags});
  return found == records_.end() ? nullptr : &found->second;
}

std::uint64_t ParseStore::keyOf(const std::string& path, std::uint64_t contentHash) const {
  BinaryWriter writer;
  writer(portablePath(root_, path), contentHash);
  // A header that appears, or that comes to hide another, changes no file that was read.
  if (const FileId id = graph_->findPath(path); id != kNone && graph_->file(id).isProject()) {
    for (const IncludeId includeId : graph_->file(id).includes) {
      const Include& include = graph_->include(includeId);
      if (include.status <= EdgeStatus::Inferred) {
        writer(portablePath(root_, graph_->file(include.to).path));
      }
    }
  }
  return hashOf(writer.take());
}

std::uint64_t ParseStore::currentKeyOf(std::uint32_t input) {
  if (input >= currentKeys_.size()) currentKeys_.resize(table_->paths().size());
  if (currentKeys_[input]) return *currentKeys_[input];
  const std::string& path = table_->paths()[input];
  const FileId id = graph_->findPath(path);
  std::uint64_t hash = 0;
  if (id != kNone && graph_->file(id).text != nullptr && !graph_->file(id).isSkipped &&
      graph_->file(id).path == path) {
    hash = graph_->file(id).text->contentHash;
  } else if (const auto contents = overlays_->read(path, kLargestSource)) {
    hash = hashOf(*contents);
  }
  return *(currentKeys_[input] = keyOf(path, hash));
}

bool ParseStore::holds(const ParseRecord& record) {
  std::uint64_t key = 0;
  for (const std::uint32_t input : record.inputs) key += currentKeyOf(input);
  return !record.inputs.empty() && key == record.inputsKey;
}

void ParseStore::put(ParseRecord record,
                     const std::vector<std::pair<std::string, std::uint64_t>>& inputs) {
  for (const auto& [path, hash] : inputs) {
    record.inputs.push_back(table_->add(path));
    record.inputsKey += keyOf(path, hash);
  }
  ParseRecord& place = records_[keyOf(record)];
  place = std::move(record);
  hasChanged_ = true;
}

void ParseStore::save() {
  if (std::exchange(hasChanged_, false) && cache_.enabled()) write(cache_, entry_);
}

void ParseStore::write(const Cache& cache, std::string_view entry) {
  SymbolTable used;
  SymbolTranslator translator(*table_, used);
  Stored stored;
  for (const auto& [key, record] : records_) {
    if (holds(record)) translate(stored.records.emplace_back(record), translator);
  }
  stored.paths = used.paths();
  stored.symbols = used.symbols();
  stored.forEachPath([&](std::string& path) { path = std::string(pathFrom(root_, path)); });
  cache.store(entry, stored);
}

bool ParseStore::join(const Cache& cache, std::string_view entry) {
  std::optional<Stored> stored = load(cache, entry);
  if (!stored) return false;
  const SymbolTable other(std::move(stored->paths), std::move(stored->symbols));
  SymbolTranslator translator(other, *table_);
  for (ParseRecord& record : stored->records) {
    translate(record, translator);
    const auto known = records_.find(keyOf(record));
    if (!holds(record) || (known != records_.end() && holds(known->second) &&
                           known->second.scope.size() >= record.scope.size())) {
      continue;
    }
    ParseRecord& place = records_[keyOf(record)];
    place = std::move(record);
    hasChanged_ = true;
  }
  return true;
}

}  // namespace layerlint
