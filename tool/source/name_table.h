#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

/// An identifier, numbered from 0 so that the macro table is an array.
using NameId = std::uint32_t;

/// The name of a file or folder, reduced to what a look-up compares.
struct NameKey {
  std::uint64_t folded = 0;  ///< The hash of the name in lower case.
  std::uint64_t exact = 0;

  NameKey() = default;
  explicit NameKey(std::string_view name);
  auto operator<=>(const NameKey&) const = default;
};

/// A header name as an include writes it, split into path components.
struct Spelling {
  struct Part {
    std::string_view name;
    NameKey key;
  };

  std::uint32_t id = 0;
  std::string text;
  std::vector<Part> parts;  ///< Between slashes or backslashes, without empty ones and ".".
  bool hasBackslash = false;
};

/// Interns identifiers and header names. Thread-safe, but for takeAskedNames().
class NameTable {
 public:
  NameTable();
  ~NameTable();

  NameId symbol(std::string_view name);
  const Spelling& spelling(std::string_view text);

  /// A new id for an #if, under which each thread caches the values of the condition.
  std::uint32_t newCondition() { return conditions_++; }

  /// NameKey::folded of each part of the spellings interned since the last call. Header search
  /// looks up no other names.
  std::vector<std::uint64_t> takeAskedNames();

 private:
  struct Shard;

  std::unique_ptr<Shard[]> shards_;
  std::atomic<NameId> symbols_ = 0;
  std::atomic<std::uint32_t> spellings_ = 0;
  std::atomic<std::uint32_t> conditions_ = 0;
};

}  // namespace layerlint
