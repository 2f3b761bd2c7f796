#pragma once

#include <string_view>
#include <vector>

// What Clang's tables do not say about the headers of C++ and POSIX. Names have no delimiters.

namespace layerlint {

/// The standard headers that always include this one: <iostream> for <ostream>.
std::vector<std::string_view> standardIncludersOf(std::string_view header);

bool isPosixHeader(std::string_view header);

/// The headers for a type that the C library declares in whichever header comes first, the usual
/// one first. Empty for any other name.
std::vector<std::string_view> posixHeadersOf(std::string_view type);

}  // namespace layerlint
