#pragma once

#include <string>
#include <string_view>

namespace layerlint {

std::string_view version();

const std::string& programPath();

/// The path of installed data, such as "rules" or "docs". The path is relative to the executable
/// (../share/layerlint), so an installation can be moved.
std::string dataPath(std::string_view name);

/// The folder of Clang's own <stddef.h>: the installed copy ("clang/include" among the data), or
/// else that of the Clang that layerlint was built with.
std::string clangHeadersFolder();

}  // namespace layerlint
