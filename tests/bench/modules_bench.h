#pragma once

#include <string>

namespace layerlint::bench {

/// Times a cold scan of a generated project of C++20 modules beside `clang-scan-deps
/// -format=p1689`.
void measureModules(const std::string& program);

}  // namespace layerlint::bench
