#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint::doxygen {

constexpr std::size_t kLargestSource = std::size_t{1} << 30;

/// All of a source that bears on Doxygen's include graph: its preprocessor lines and its \cond and
/// \endcond commands, each on one line. `offsets`, if given, gets where each was in the source.
std::string skeletonOf(std::string_view source, std::vector<std::size_t>* offsets = nullptr);

/// One line of a skeleton.
struct Directive {
  enum class Kind : std::uint8_t {
    Include,
    MacroInclude,
    If,
    Else,  ///< Or any kind of #elif.
    EndIf,
    Define,  ///< Or #undef.
    Section,
    EndSection,
    Other,
  };

  Kind kind = Kind::Other;
  std::string_view line;
  std::string_view text;  ///< After the keyword: `"a.h"`, a condition, a section's label.

  /// What an Include spells, or the macro of a Define.
  std::string_view name() const;
};

std::vector<Directive> directivesOf(std::string_view skeleton);

/// The macro of a guard at the top: an #if on that macro alone, and then its #define. Else empty.
std::string_view guardOf(const std::vector<Directive>& directives);

/// The words of a condition or a definition that may be macros.
std::vector<std::string_view> identifiersIn(std::string_view text);

/// "N" for "N=1" and for "N(a)=a".
std::string_view macroName(std::string_view definition);

}  // namespace layerlint::doxygen
