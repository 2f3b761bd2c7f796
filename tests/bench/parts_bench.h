#pragma once

#include <string>

namespace layerlint::bench {

/// Times the loading of a thousand parts, and a check with them beside the same rules in one file.
void measureParts(const std::string& program);

}  // namespace layerlint::bench
