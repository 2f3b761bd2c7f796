#pragma once

#include <string>
#include <string_view>

namespace layerlint {

/// A unified diff of one file, for `git apply` or `patch -p1`. Its bytes are the file's own.
std::string patchFor(std::string_view name, std::string_view before, std::string_view after);

}  // namespace layerlint
