#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/set_expression.h"
#include "config/severity.h"
#include "config/yaml_tree.h"

namespace layerlint {

using Words = std::vector<std::string>;

/// State shared by the readers of a rules file and of the files that it extends.
struct LoadState {
  std::vector<Diagnostic> problems;
  std::vector<SetTerm> layerUses;  ///< To be looked up when every layer is known.
  std::size_t globSize = 0;
};

/// "; did you mean 'x'?", or else the choices if they are few.
std::string suggestion(std::string_view word, const Words& choices);

/// Reads the values of one rules file. An invalid value is logged and replaced by a harmless
/// default, so that one run reports every error.
class ValueReader {
 public:
  /// `partFolder` is given for a part: its folder, from the root.
  ValueReader(std::string path, LoadState& state, std::optional<std::string> partFolder = {})
      : path_(std::move(path)), state_(state), partFolder_(std::move(partFolder)) {}

  const std::optional<std::string>& partFolder() const { return partFolder_; }

  Location locate(const YamlNode& node) const { return {path_, node.position}; }
  void reportError(const YamlNode& node, std::string message);

  /// Whether the node is a map. Reports repeated keys. `what` names the node in messages.
  bool isMap(const YamlNode& node, std::string_view what);
  /// Whether the node is a map with all of `required`. Reports keys that are in neither list.
  bool hasKeys(const YamlNode& node, std::string_view what, const Words& required,
               const Words& optional);

  std::string text(const YamlNode& node, std::string_view what);
  /// The index of the value among `choices`, or 0.
  std::size_t choice(const YamlNode& node, std::string_view what, const Words& choices);
  bool flag(const YamlNode& node, std::string_view what);
  std::uint64_t number(const YamlNode& node, std::string_view what);
  Severity severity(const YamlNode& node);

  enum class Empty : std::uint8_t { Refused, Allowed };
  SetExpression set(const YamlNode& node, Empty empty = Empty::Refused);
  /// A set for each item of a list, or else the one set.
  std::vector<SetExpression> sets(const YamlNode& node);

 private:
  void addTerms(const YamlNode& node, SetExpression& set);

  std::string path_;
  LoadState& state_;
  std::optional<std::string> partFolder_;
};

}  // namespace layerlint
