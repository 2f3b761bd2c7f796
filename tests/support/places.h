#pragma once

#include <string>
#include <string_view>

namespace layerlint::test {

/// A path in this checkout: "fixtures/tinynn".
std::string sourcePath(std::string_view name);

/// A path in the build folder: "bin/layerlint".
std::string buildPath(std::string_view name);

}  // namespace layerlint::test
