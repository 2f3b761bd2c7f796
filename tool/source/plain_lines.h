#pragma once

#include <cstddef>
#include <string>

namespace layerlint {

/// Steps over lines of plain code and comments, several times faster than a lexer. Returns the
/// start of the next logical line that needs one, or the size of the source: a directive, a line
/// with a string that may be a pragma, or one that a continuation splits. `from` is the start of a
/// line.
std::size_t skipPlainLines(const std::string& source, std::size_t from);

}  // namespace layerlint
