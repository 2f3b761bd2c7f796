#pragma once

#include <string_view>
#include <vector>

#include "config/rules.h"
#include "config/value_reader.h"

namespace layerlint {

/// Reads the value of one entry of `checks`. The check's own keys keep their values from
/// `inherited` unless they are given again.
CheckSetting readCheck(ValueReader& reader, std::string_view check, const YamlNode& node,
                       const Rules& inherited);

/// Reports a check that is on, and lacks the keys that say what it is to demand.
void requireKeys(ValueReader& reader, std::string_view check, const YamlNode& node,
                 const CheckSetting& setting);

/// The keys that a check has besides `severity` and `files`.
Words ownKeysOf(std::string_view check);

}  // namespace layerlint
