#pragma once

#include <cstddef>

#include "support/files.h"

// Each limit is far above real use. docs/limits.md lists them.

namespace layerlint {

constexpr std::size_t kLargestDatabase = 1024 * kMebibyte;
constexpr std::size_t kDeepestDatabase = 32;
constexpr std::size_t kLargestResponseFile = 16 * kMebibyte;
constexpr std::size_t kMostResponseFiles = 64;  ///< For one command.
constexpr std::size_t kMostConfigurations = 64;
constexpr std::size_t kLargestSource = 512 * kMebibyte;
constexpr std::size_t kDeepestInclude = 200;      ///< As in GCC and Clang.
constexpr std::size_t kMostIncludes = 2'000'000;  ///< In one translation unit.
constexpr std::size_t kMostExpandedTokens = 1'000'000;
constexpr std::size_t kDeepestExpansion = 2'000;
constexpr std::size_t kMostPlainExpansions = 2'000'000;  ///< Of one macro, in the fallback.
constexpr unsigned kDeepestExpression = 500;
constexpr std::size_t kMostOperators = 2'000;  ///< In one #if, in the fallback to Clang.
constexpr unsigned kCompilerTimeoutSeconds = 60;

}  // namespace layerlint
