#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "doxygen/read/drawing.h"

namespace layerlint::doxygen {

/// A file's HTML page, or its source listing.
struct Page {
  struct Include {
    std::string spelling;
    std::string link;
    bool external = false;
  };

  std::string path;  ///< Empty if its title does not show it.
  /// A listing also shows includes that Doxygen did not take, so only its path is used.
  bool isListing = false;
  std::vector<Include> includes;
  std::vector<Drawing> maps;  ///< Each knows whether it is the reverse one.
};

/// Nothing if it is not the page of a file. Throws Error, naming `path`, if it is damaged.
std::optional<Page> parsePage(std::string_view text, const std::string& path);

/// Whether the name ends as that of a file with includes does.
bool looksLikeCode(std::string_view name);

}  // namespace layerlint::doxygen
