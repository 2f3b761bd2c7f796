#pragma once

#include <cstddef>
#include <string_view>

// Heuristics over the comments that precede a file's code. They know only English.

namespace layerlint {

/// Whether a comment such as "DO NOT EDIT" marks the file as generated. That banner may follow a
/// licence, a guard or includes, and may lie in an `#if 0`.
bool hasGeneratedBanner(std::string_view source);
/// Whether the comments before the first directive suggest that the file is meant for repeated
/// inclusion.
bool hasRepeatableComment(std::string_view source);

/// The start of the line where a guard belongs: below the licence, and above a comment that
/// documents the next line. npos if that place is within a line.
std::size_t placeForGuard(std::string_view source);

}  // namespace layerlint
