#pragma once

#include <cstdint>

#include "lsp/settings.h"

namespace layerlint::lsp {

/// Serves the client on stdin and stdout until it says `exit`, closes them or ends, and returns the
/// protocol's exit code. `clientProcess` is 0 unless the command line names it.
int serve(Settings settings, std::int64_t clientProcess);

}  // namespace layerlint::lsp
