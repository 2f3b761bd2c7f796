#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "config/glob.h"
#include "support/location.h"

namespace layerlint {

struct SetTerm {
  enum class Kind : std::uint8_t { Layer, Path, Spelling, Target, Module };

  Kind kind = Kind::Path;
  bool negated = false;
  std::string text;  ///< As written, without the `!`.
  Glob glob;
  Location location;

  std::string_view targetName() const;
};

/// A set of files as it is written. Its terms apply in order: a negated one takes files away.
struct SetExpression {
  std::vector<SetTerm> terms;
  bool optional = false;  ///< The set may be empty.
  Location location;

  /// For messages: "api", "src/**, !**/test/**".
  std::string label() const;
};

/// A layer's name, a glob, `<spelling>`, `target:NAME` or `module:NAME`, each with or without `!`.
/// Throws Error.
SetTerm parseSetTerm(std::string_view text, const Location& location = {});

}  // namespace layerlint
