#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint::bench {

/// A kind of project on which work could easily grow faster than the project does.
struct Shape {
  std::string_view name;
  std::size_t size;  ///< The smaller of the two that are measured.
  std::string_view unit;
  /// Writes the project with its rules and database, and returns layerlint's standard input.
  std::string (*write)(const std::string& root, std::size_t size);
  std::vector<std::string> arguments;
  int exitCode = 0;
};

std::span<const Shape> growthShapes();

/// One source, which includes `header` from an excluded third_party/.
void writeUserOfLibrary(const std::string& root, std::string_view header);

}  // namespace layerlint::bench
