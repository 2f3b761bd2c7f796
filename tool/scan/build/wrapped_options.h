#pragma once

#include <string>
#include <vector>

namespace layerlint::scan {

/// A command's options, without its program. Those that reach the preprocessor through a wrapper
/// such as -Wp, or in nvcc's words, become plain ones.
std::vector<std::string> unwrapOptions(const std::vector<std::string>& arguments, bool isNvcc);

}  // namespace layerlint::scan
