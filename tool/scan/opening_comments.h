#pragma once

#include <cstddef>
#include <string_view>

// What the comments before a file's first directive or code have to say.

namespace layerlint::scan {

std::string_view openingCommentsOf(std::string_view source);

bool saysGenerated(std::string_view comments);
bool saysRepeatable(std::string_view comments);

/// The start of the line where a guard belongs: below the licence, and above a comment that speaks
/// of the next line. npos if that is within a line.
std::size_t placeForGuard(std::string_view source);

}  // namespace layerlint::scan
