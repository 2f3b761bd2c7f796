#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace layerlint {

/// A step of a YAML parser.
struct YamlEvent {
  enum class Kind : std::uint8_t { Scalar, Alias, ListStart, MapStart, End };
  enum class Style : std::uint8_t { Plain, Quoted, Block, Flow };

  Kind kind = Kind::Scalar;
  Style style = Style::Plain;
  /// In bytes, from its anchor, tag or quote. Unknown for a value that is left out.
  std::optional<std::size_t> begin;
  std::size_t content = 0;  ///< Where it starts after its anchor and tag.
  std::size_t end = 0;      ///< Of a scalar.
  std::string text;         ///< A scalar's value, or the anchor that an alias names.
  std::string anchor;
  std::string tag;  ///< With `!!` written out.
};

struct YamlFault {
  std::size_t offset = 0;
  std::string message;
};

/// Parses all documents, with libfyaml. The text must be UTF-8, with "\n" for each line end and no
/// null byte.
std::optional<YamlFault> readYamlEvents(std::string_view text,
                                        const std::function<void(YamlEvent)>& handle);

}  // namespace layerlint
