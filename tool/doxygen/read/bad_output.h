#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace layerlint::doxygen {

/// For a page or a graph, and for the part of a file's XML that lists its includes.
constexpr std::size_t kLargestOutputFile = 256 * kMebibyte;

/// Throws Error. `problem` completes a sentence about the file: "is empty".
[[noreturn]] inline void rejectOutput(std::string_view path, std::string_view problem) {
  throw Error(concat("cannot use '", path, "' as Doxygen's output: it ", problem,
                     "; run Doxygen again, or give --doxygen the folder that it wrote"));
}

}  // namespace layerlint::doxygen
