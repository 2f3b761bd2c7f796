#pragma once

#include <string>
#include <vector>

namespace layerlint {

/// The feature tests that glibc, libstdc++ and libc++ use to choose macros and includes. The probe
/// evaluates them in advance, which saves most projects a second run of the compiler. Other tests
/// are evaluated when the scan meets them.
std::vector<std::string> commonFeatureTests();

}  // namespace layerlint
