#pragma once

#include <cstdint>

namespace layerlint {

enum class Severity : std::uint8_t { Off, Warning, Error };

}  // namespace layerlint
