#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/location.h"

namespace layerlint {

constexpr std::size_t kMaxYamlDepth = 32;
/// With aliases expanded.
constexpr std::size_t kMaxYamlValues = 200'000;
constexpr std::size_t kMaxYamlText = std::size_t{16} << 20;

/// A YAML value, with aliases and merge keys expanded. Repeated keys are kept.
struct YamlNode {
  enum class Kind : std::uint8_t { Null, Scalar, List, Map };

  Kind kind = Kind::Null;
  Position position;
  std::string text;
  std::vector<YamlNode> keys;   ///< Of a map.
  std::vector<YamlNode> items;  ///< A list's items, or the values of `keys`.

  bool isScalar() const { return kind == Kind::Scalar; }
  bool isList() const { return kind == Kind::List; }
  bool isMap() const { return kind == Kind::Map; }

  /// Null if this is no map, or lacks the key.
  const YamlNode* find(std::string_view key) const;
  /// The same, but a key with nothing after it, as when its entries are commented out, is absent.
  const YamlNode* findGiven(std::string_view key) const {
    const YamlNode* node = find(key);
    return node != nullptr && node->kind != Kind::Null ? node : nullptr;
  }
  /// The items of a list, or else the one value.
  std::span<const YamlNode> oneOrMany() const {
    return isList() ? std::span(items) : std::span(this, 1);
  }
};

/// Parses one document. Throws Error with a location in `path` and what to type instead.
YamlNode parseYaml(std::string text, const std::string& path);

}  // namespace layerlint
