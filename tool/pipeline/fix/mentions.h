#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace layerlint {

/// A name in a source, outside its comments.
struct Mention {
  enum class Kind : std::uint8_t {
    Use,
    Definition,    ///< The macro of a #define.
    Undefinition,  ///< The macro of an #undef, or of a pop_macro.
    FileName,      ///< What may be one, without its folder, in a macro or the arguments of one.
  };

  Kind kind = Kind::Use;
  std::string_view name;
};

/// In every branch of every #if.
void forEachMention(std::string_view source, const std::function<void(Mention)>& visit);

}  // namespace layerlint
