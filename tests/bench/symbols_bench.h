#pragma once

#include <string>
#include <vector>

namespace layerlint::bench {

/// The pack `includes` beside clang-include-cleaner. `check` is layerlint with the project's
/// options but for the rules; `root` must be a copy, and `scratch` holds the cache in `cache`.
void measureSymbols(std::vector<std::string> check, const std::string& root,
                    const std::string& build, const std::string& rules, const std::string& scratch);

}  // namespace layerlint::bench
