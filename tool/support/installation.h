#pragma once

#include <string>
#include <string_view>

namespace layerlint {

std::string_view version();

const std::string& programPath();

/// What is installed with the program, such as "rules" or "docs". It is found from the program's
/// own place (../share/layerlint), so an installation can be moved.
std::string dataPath(std::string_view name);

/// The folder of Clang's own <stddef.h>: the installed copy ("clang/include" among the data), or
/// else that of the Clang that layerlint was built with.
std::string clangHeadersFolder();

}  // namespace layerlint
