#pragma once

#include <optional>
#include <string_view>

#include "support/location.h"

namespace layerlint {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

/// For a line with a syntax error at `location`: what to type instead, if the cause is a common
/// one, such as a tab or a glob without quotes.
std::optional<Diagnostic> hintForYamlLine(std::string_view line, Location location);

/// A hint for a no-break space that is meant as a plain space.
std::optional<Diagnostic> findNoBreakSpace(std::string_view line, Location location);

}  // namespace layerlint
