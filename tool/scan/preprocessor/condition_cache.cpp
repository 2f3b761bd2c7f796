#include "scan/preprocessor/condition_cache.h"

#include <functional>
#include <iterator>

namespace layerlint::scan {

void ConditionCache::add(const Key& key, std::vector<MacroRead>& reads, bool value) {
  if (key.condition >= latest_.size()) {
    latest_.resize(key.condition + key.condition / 2 + 256, kNone);
  }
  std::ranges::sort(reads);
  const auto firstRead = static_cast<std::uint32_t>(reads_.size());
  std::ranges::unique_copy(reads, std::back_inserter(reads_));
  entries_.push_back({key.compiler, key.generation, firstRead,
                      static_cast<std::uint32_t>(reads_.size()), latest_[key.condition], value});
  latest_[key.condition] = static_cast<std::uint32_t>(entries_.size() - 1);
}

void ConditionCache::forget(const Program& program) {
  const Step* const first = program.steps.data();
  const auto isDefinedByProgram = [&](const MacroRead& read) {
    return !std::less()(read.second, first) &&
           std::less()(read.second, first + program.steps.size());
  };
  for (Entry& entry : entries_) {
    if (std::any_of(reads_.data() + entry.firstRead, reads_.data() + entry.endRead,
                    isDefinedByProgram)) {
      entry.compiler = nullptr;
    }
  }
}

}  // namespace layerlint::scan
