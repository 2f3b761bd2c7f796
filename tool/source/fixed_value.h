#pragma once

#include <optional>
#include <string_view>

namespace layerlint {

/// The value of a condition that no macro can change: `0`, `!1`, `defined(X) && 0`, `1 || X`.
std::optional<bool> fixedValue(std::string_view condition);

}  // namespace layerlint
