#pragma once

#include <optional>
#include <string_view>

namespace layerlint {

/// The value of a condition that no macro can change: `0`, `!1`, `defined(X) && 0`, `1 || X`.
/// Returns nothing for any other condition, and does no arithmetic.
std::optional<bool> fixedValue(std::string_view condition);

}  // namespace layerlint
