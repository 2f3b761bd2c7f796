#pragma once

#include <string_view>

// What the running program can learn of itself from memory, with no system call.

namespace layerlint {

/// The hash of the program that the linker stored in it, which copying and stripping keep. Empty if
/// there is none.
std::string_view buildId();

/// The path by which the program was started. It may be relative.
const char* startedAs();

}  // namespace layerlint
