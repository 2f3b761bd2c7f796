#pragma once

#include "commands/options/driver_options.h"

namespace layerlint {

/// Whether the option can change a compiler's own macros or folders, and is safe to ask it with: it
/// names no file, and makes the compiler load, run and write nothing.
bool isSetting(const DriverOption& option);

/// Whether the option is known not to bear on what is included. Ask isSetting() first.
bool isIrrelevant(const DriverOption& option);

}  // namespace layerlint
