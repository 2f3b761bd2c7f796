#pragma once

#include <cstddef>
#include <string>

namespace layerlint::bench {

/// Writes a project of about that many files into `root`, with 3 compile commands and about 100
/// includes for every 10 files, 50 rules that it passes, and its database in build/. Its files use
/// the standard library as real ones do. What one source reads does not grow with the project.
void generateProject(const std::string& root, std::size_t files);

}  // namespace layerlint::bench
