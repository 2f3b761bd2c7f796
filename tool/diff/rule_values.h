#pragma once

#include <map>
#include <string>
#include <string_view>

#include "config/rules.h"

namespace layerlint::diff {

/// What a rules file says, by key, in the notation of YAML. Keys without a value are left out.
using RuleValues = std::map<std::string, std::string>;

/// All but its name, reason, severity and exceptions.
RuleValues valuesOfRule(const Rule& rule);

/// All but its severity.
RuleValues valuesOfCheck(const Rules& rules, std::string_view check);

/// Those of `settings`, `parts` and `owners`.
RuleValues valuesOfSettings(const Rules& rules);

}  // namespace layerlint::diff
