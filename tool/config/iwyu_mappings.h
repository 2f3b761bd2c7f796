#pragma once

#include <string>
#include <vector>

namespace layerlint {

/// An entry of one of include-what-you-use's mapping files.
struct IwyuMapping {
  bool isSymbol = false;
  /// A symbol's name, or a header with its delimiters. After an `@`, a regular expression for
  /// those.
  std::string from;
  bool isPrivate = false;
  std::string to;  ///< A header, with its delimiters.
};

/// Reads .imp files, and those that they refer to. Throws Error.
std::vector<IwyuMapping> loadIwyuMappings(const std::vector<std::string>& paths);

}  // namespace layerlint
