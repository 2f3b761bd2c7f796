#pragma once

#include <span>
#include <string>
#include <vector>

namespace layerlint::bench {

/// A compiler and standard library to measure with.
struct CompilerChoice {
  const char* name;
  const char* c;
  std::vector<std::string> cxx;  ///< The program, and its flags.
};

std::span<const CompilerChoice> compilerChoices();

/// The compilation database at `path`, with that compiler in each command.
std::string databaseWith(const CompilerChoice& choice, const std::string& path);

}  // namespace layerlint::bench
