#pragma once

#include "config/settings.h"
#include "config/value_reader.h"

namespace layerlint {

/// Reads the value of `settings`. Each key replaces what an extended file has put in `settings`.
void readSettings(ValueReader& reader, const YamlNode& node, RuleSettings& settings);

}  // namespace layerlint
