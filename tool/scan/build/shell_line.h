#pragma once

#include "scan/build/database.h"

namespace layerlint::scan {

/// Reduces an entry's command to the compiler and its arguments: takes off `sh -c`, `cd` and
/// launchers such as ccache. Throws Error if only running a shell would tell its flags.
void reduceToCompiler(DatabaseEntry& entry);

}  // namespace layerlint::scan
