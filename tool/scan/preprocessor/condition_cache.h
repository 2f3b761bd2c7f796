#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "scan/preprocessor/macro_table.h"
#include "scan/preprocessor/options.h"
#include "source/program.h"

namespace layerlint::scan {

/// Remembers the value of each #if together with the macros that its evaluation read. The value
/// holds in any translation unit of the same compiler where those macros have the same definitions.
/// Serves one thread.
class ConditionCache {
 public:
  /// A name, and the step that defined it at the time, or null.
  using MacroRead = std::pair<NameId, const Step*>;

  struct Key {
    NameId condition = 0;  ///< Step::symbol of the #if.
    const PreparedCompiler* compiler = nullptr;
    std::uint32_t generation = 0;  ///< See PreparedCompiler::generation.
  };

  struct Lookup {
    std::optional<bool> value;
    bool hasRoom = false;  ///< After a miss: one more value of this #if is worth keeping.
  };

  Lookup find(const Key& key, const MacroTable& macros) const {
    if (key.condition >= latest_.size()) return {std::nullopt, true};
    const auto isUnchanged = [&](const MacroRead& read) {
      return macros[read.first] == read.second;
    };
    std::size_t tried = 0;
    for (auto at = latest_[key.condition]; at != kNone; at = entries_[at].earlier) {
      const Entry& entry = entries_[at];
      if (entry.compiler != key.compiler || entry.generation != key.generation) continue;
      if (std::all_of(reads_.data() + entry.firstRead, reads_.data() + entry.endRead,
                      isUnchanged)) {
        return {entry.value};
      }
      ++tried;
    }
    return {std::nullopt, tried < kMostValues};
  }

  /// Sorts `reads`, which may have repeats.
  void add(const Key& key, std::vector<MacroRead>& reads, bool value);

  /// Drops the values that depend on a macro which `program` defines.
  void forget(const Program& program);

 private:
  /// For one #if. Beyond this many, evaluating is quicker than searching.
  static constexpr std::size_t kMostValues = 32;

  struct Entry {
    const PreparedCompiler* compiler = nullptr;  ///< Null once the entry is dropped.
    std::uint32_t generation = 0;
    std::uint32_t firstRead = 0;  ///< With `endRead`, a range of `reads_`.
    std::uint32_t endRead = 0;
    std::uint32_t earlier = kNone;  ///< The previous entry of the same #if.
    bool value = false;
  };

  std::vector<std::uint32_t> latest_;  ///< By condition, its newest entry.
  std::vector<Entry> entries_;
  std::vector<MacroRead> reads_;
};

}  // namespace layerlint::scan
