#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "config/set_expression.h"
#include "config/severity.h"
#include "config/yaml_tree.h"

namespace layerlint {

using Words = std::vector<std::string>;

/// What reading the rules has found so far, across files.
struct ReadingLog {
  std::vector<Diagnostic> problems;
  std::vector<SetTerm> layerUses;  ///< To be looked up when every layer is known.
  std::size_t globSize = 0;
};

/// "; did you mean 'x'?", or else the choices if they are few.
std::string suggestion(std::string_view word, const Words& choices);

/// Reads the values of one rules file. A mistake is logged and gives a harmless value, so that one
/// run shows them all.
class ValueReader {
 public:
  ValueReader(std::string path, ReadingLog& log) : path_(std::move(path)), log_(log) {}

  Location locate(const YamlNode& node) const { return {path_, node.position}; }
  void complain(const YamlNode& node, std::string message);

  /// Whether it is a map without a repeated key. `what` names it in messages.
  bool isMap(const YamlNode& node, std::string_view what);
  /// Whether it is a map with all of `required`. Complains of other keys than these.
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
  ReadingLog& log_;
};

}  // namespace layerlint
