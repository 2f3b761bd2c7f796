#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace layerlint {

/// A name in a source, outside its comments.
struct Occurrence {
  enum class Kind : std::uint8_t {
    Use,
    Definition,    ///< The macro of a #define.
    Undefinition,  ///< The macro of an #undef, or of a pop_macro.
    FileName,      ///< A possible file name, without folders, in a macro or its arguments.
  };

  Kind kind = Kind::Use;
  std::string_view name;
};

/// Visits the names in every branch of every #if.
void forEachOccurrence(std::string_view source, const std::function<void(Occurrence)>& visit);

}  // namespace layerlint
