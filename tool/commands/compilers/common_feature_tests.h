#pragma once

#include <string>
#include <vector>

namespace layerlint {

/// The tests on which glibc, libstdc++ and libc++ choose their macros and includes. The compiler
/// answers them in its first run, which spares most projects a second. Any other is asked when met.
std::vector<std::string> commonFeatureTests();

}  // namespace layerlint
