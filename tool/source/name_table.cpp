#include "source/name_table.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <mutex>
#include <utility>

#include "support/text.h"

namespace layerlint {
namespace {

constexpr std::size_t kShards = 32;

}  // namespace

struct NameTable::Shard {
  std::mutex mutex;
  llvm::StringMap<NameId, llvm::BumpPtrAllocator> symbols;
  llvm::StringMap<Spelling, llvm::BumpPtrAllocator> spellings;
  std::vector<const Spelling*> newSpellings;
};

NameKey::NameKey(std::string_view name) : folded(hashOf(lowerCase(name))), exact(hashOf(name)) {}

NameTable::NameTable() : shards_(std::make_unique<Shard[]>(kShards)) {}
NameTable::~NameTable() = default;

NameId NameTable::symbol(std::string_view name) {
  const std::uint32_t hash = llvm::StringMapImpl::hash(name);
  Shard& shard = shards_[(hash >> 24) % kShards];
  const std::lock_guard lock(shard.mutex);
  const auto [entry, isNew] = shard.symbols.try_emplace_with_hash(name, hash);
  if (isNew) entry->second = symbols_++;
  return entry->second;
}

const Spelling& NameTable::spelling(std::string_view text) {
  const std::uint32_t hash = llvm::StringMapImpl::hash(text);
  Shard& shard = shards_[(hash >> 24) % kShards];
  const std::lock_guard lock(shard.mutex);
  const auto [entry, isNew] = shard.spellings.try_emplace_with_hash(text, hash);
  Spelling& spelling = entry->second;
  if (isNew) {
    spelling.id = spellings_++;
    spelling.text = text;
    shard.newSpellings.push_back(&spelling);
    spelling.hasBackslash = text.find('\\') != std::string_view::npos;
    for (const std::string_view part : split(spelling.text, '/')) {
      for (const std::string_view name : split(part, '\\')) {
        if (!name.empty() && name != ".") spelling.parts.push_back({name, NameKey(name)});
      }
    }
  }
  return spelling;
}

std::vector<std::uint64_t> NameTable::takeAskedNames() {
  std::vector<std::uint64_t> names;
  for (std::size_t shard = 0; shard < kShards; ++shard) {
    for (const Spelling* spelling : std::exchange(shards_[shard].newSpellings, {})) {
      for (const Spelling::Part& part : spelling->parts) names.push_back(part.key.folded);
    }
  }
  return names;
}

}  // namespace layerlint
