#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace layerlint {

/// An event of a streaming YAML parser.
struct YamlEvent {
  enum class Kind : std::uint8_t { Scalar, Alias, ListStart, MapStart, End };
  enum class Style : std::uint8_t { Plain, Quoted, Block, Flow };

  Kind kind = Kind::Scalar;
  Style style = Style::Plain;
  /// The byte offset, including any anchor, tag or quote. Unset for an omitted value.
  std::optional<std::size_t> begin;
  std::size_t content = 0;  ///< The offset after any anchor and tag.
  std::size_t end = 0;      ///< Of a scalar.
  std::string text;         ///< A scalar's value, or the anchor that an alias names.
  std::string anchor;
  std::string tag;  ///< With `!!` written out.
};

struct YamlSyntaxError {
  std::size_t offset = 0;
  std::string message;
};

/// Parses all documents, with libfyaml. The text must be UTF-8, with "\n" for each line end and no
/// null byte.
std::optional<YamlSyntaxError> readYamlEvents(std::string_view text,
                                              const std::function<void(YamlEvent)>& handle);

}  // namespace layerlint
