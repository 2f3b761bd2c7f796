#pragma once

#include <string>
#include <string_view>

// Just enough HTML for pages and image maps, which are not XML and may sit inside other text.

namespace layerlint::doxygen {

/// The text after the first `open`, up to the next `close`. Empty if either is missing.
std::string_view between(std::string_view text, std::string_view open, std::string_view close);

/// Takes the next `<name …>` off the front of `text`. Empty if there is no more.
std::string_view takeTag(std::string_view& text, std::string_view name);

/// With its entities decoded. Empty if the tag has none.
std::string attributeOf(std::string_view tag, std::string_view name);

/// What a browser shows: no tags, and entities decoded.
std::string shownText(std::string_view markup);

}  // namespace layerlint::doxygen
