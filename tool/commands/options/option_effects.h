#pragma once

#include "commands/options/driver_options.h"

namespace layerlint {

/// Whether the option belongs in a CompilerSetting: it can change the predefined macros or include
/// folders, and is safe for the probe, because it names no file and makes the compiler load, run
/// and write nothing.
bool isSetting(const DriverOption& option);

/// Whether the option is known not to affect what is included. Call isSetting() first.
bool isIrrelevant(const DriverOption& option);

}  // namespace layerlint
