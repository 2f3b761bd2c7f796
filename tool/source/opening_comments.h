#pragma once

#include <cstddef>
#include <string_view>

// What the comments before a file's code have to say.

namespace layerlint {

/// The banner may follow a licence, a guard or includes, and may lie in an `#if 0`.
bool saysGenerated(std::string_view source);
/// Only the comments before the first directive count.
bool saysRepeatable(std::string_view source);

/// The start of the line where a guard belongs: below the licence, and above a comment that speaks
/// of the next line. npos if that is within a line.
std::size_t placeForGuard(std::string_view source);

}  // namespace layerlint
