#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "support/binary.h"

namespace layerlint {

/// Named values that persist between runs. An entry that is damaged, or that another build of
/// layerlint wrote, counts as absent, and an entry that cannot be written is dropped. Neither case
/// is reported.
class Cache {
 public:
  /// An empty `folder` disables the cache.
  explicit Cache(std::string folder = {}) : folder_(std::move(folder)) {}

  bool enabled() const { return !folder_.empty(); }

  template <typename Value>
  std::optional<Value> load(std::string_view name) const {
    const std::optional<std::string> bytes = loadBytes(name);
    if (!bytes) return std::nullopt;
    Value value;
    BinaryReader reader(*bytes);
    reader(value);
    if (!reader.complete()) return std::nullopt;
    return value;
  }

  template <typename Value>
  void store(std::string_view name, const Value& value) const {
    if (enabled()) storeBytes(name, toBytes(value));
  }

 private:
  std::optional<std::string> loadBytes(std::string_view name) const;
  void storeBytes(std::string_view name, std::string bytes) const;

  std::string folder_;
};

}  // namespace layerlint
