#pragma once

#include <cstddef>
#include <string>

namespace layerlint {

/// The fast path of findDirectives(), and the scan's hot loop. It skips lines of plain code and
/// comments without making tokens, several times faster than a lexer, and gives up on any line that
/// it is not sure of: a directive, what may be an import or a module declaration, a line with a
/// string that may be raw or a pragma, or a line with a continuation.
///
/// `from` is the start of a line. Returns the start of the first logical line that needs a lexer,
/// or the size of the source. It skips no line that ends after `limit`.
std::size_t skipPlainLines(const std::string& source, std::size_t from, std::size_t limit);

}  // namespace layerlint
