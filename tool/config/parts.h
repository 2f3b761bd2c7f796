#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/rules.h"
#include "config/value_reader.h"

namespace layerlint {

/// The files that `parts` names, from the root and sorted. Reports each glob that matches none.
std::vector<std::string> findParts(const SetExpression& globs, const std::string& root,
                                   const Overlays& overlays, LoadState& state);

/// Whether `parts` names this path from the root.
bool namesPart(const SetExpression& globs, std::string_view name);

/// Reads a term of a set in a part, whose globs start at `folder`, or with a slash at the root. The
/// result is as if the top file had it. Throws Error.
SetTerm parsePartTerm(std::string_view text, std::string_view folder, const Location& location);

/// Reads a part's `checks`, which can raise a check's severity in its folder and nothing else.
void readPartChecks(ValueReader& reader, const YamlNode& node, Rules& rules);

}  // namespace layerlint
