#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace layerlint {

/// An element of a CMake property's list.
struct PropertyItem {
  enum class Kind {
    Plain,
    LinkOnly,   ///< `$<LINK_ONLY:text>`: a private dependency.
    ObjectsOf,  ///< `$<TARGET_OBJECTS:text>`
    FoldersOf,  ///< `$<TARGET_PROPERTY:text,INTERFACE_INCLUDE_DIRECTORIES>`
    Unknown,    ///< Only CMake could compute it. The text is empty.
  };

  Kind kind = Kind::Plain;
  std::string text;

  bool operator==(const PropertyItem&) const = default;
};

/// Every item that a property may have in the build tree. A generator expression whose condition
/// depends on the configuration, the platform or the like counts as possibly true.
/// An expression for a target's file or links gives that target's name.
///
/// CMake cannot evaluate the expressions for us: `$<LINK_ONLY>`, `$<LINK_LANGUAGE>` and others are
/// errors in file(GENERATE), and would break the user's build.
std::vector<PropertyItem> itemsOf(std::string_view value);

}  // namespace layerlint
