#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace layerlint::doxygen {

/// Reduces a source to what bears on Doxygen's include graph: its directives and its \cond and
/// \endcond commands, one to a line. Leaves out the directives that Doxygen ignores, such as
/// #include_next. `offsets`, if given, receives each line's offset in the source.
std::string minimize(const std::string& source, std::vector<std::size_t>* offsets = nullptr);

/// One line of a minimized source.
struct MinimizedLine {
  enum class Kind : std::uint8_t {
    Include,
    MacroInclude,
    If,
    Else,  ///< Or any kind of #elif.
    EndIf,
    Define,   ///< Or #undef.
    Section,  ///< A \cond command.
    EndSection,
    Other,
  };

  Kind kind = Kind::Other;
  std::string_view text;
  std::string_view operand;  ///< After the keyword: `"a.h"`, a condition, a section's label.

  /// What an Include spells, or the macro of a Define.
  std::string_view name() const;
};

/// The lines point into `minimized`, which minimize() made.
std::vector<MinimizedLine> parseMinimized(std::string_view minimized);

/// The macro of a guard at the top: an #if on that macro alone, and then its #define. Else empty.
std::string_view guardOf(const std::vector<MinimizedLine>& lines);

/// The words of a condition or a definition that may be macros.
std::vector<std::string_view> identifiersIn(std::string_view text);

/// "N" for "N=1" and for "N(a)=a".
std::string_view macroName(std::string_view definition);

}  // namespace layerlint::doxygen
