#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "doxygen/read/drawing.h"

namespace layerlint::doxygen {

/// The page that an include graph belongs to, and its direction. A map or an SVG does not record
/// the direction, so it comes from the file's name.
struct GraphName {
  std::string pageId;  ///< Empty if it is not known.
  bool reverse = false;
};

/// From the file's name alone, as far as that tells: "a_8h__dep__incl.map".
std::optional<GraphName> plainGraphName(std::string_view file);

/// Also for short and hashed names, and for a file that was renamed.
GraphName graphNameOf(std::string_view file, const Drawing& drawing);

}  // namespace layerlint::doxygen
