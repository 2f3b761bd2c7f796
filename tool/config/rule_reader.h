#pragma once

#include <optional>

#include "config/rules.h"
#include "config/value_reader.h"

namespace layerlint {

/// Reads one item of `rules`. An item without a kind adjusts the rule of the same name in
/// `inherited`.
std::optional<Rule> readRule(ValueReader& reader, const YamlNode& node, const Rules& inherited);

}  // namespace layerlint
