#pragma once

#include <string>
#include <vector>

namespace layerlint::bench {

/// These make a new git repository of `root`, which must be a copy, and change ten of its files.
/// `check` is layerlint with the project's options.
void measureDiff(const std::vector<std::string>& check, const std::string& root);
void measureDiffMemory(const std::vector<std::string>& check, const std::string& root);

}  // namespace layerlint::bench
