#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "graph/chains/translation_unit_view.h"
#include "graph/graph.h"

// Doxygen's output has no line numbers, so its includes are found in the source by their names.

namespace layerlint::doxygen {

/// Whether `ending` is the path, or what follows one of its slashes.
bool endsWithParts(std::string_view path, std::string_view ending);

/// How well an include line fits a file, by its spelling alone.
enum class Fit : std::uint8_t {
  None,
  FileName,
  Ending,  ///< The file's path ends with the spelling, folder for folder.
  Beside,  ///< It is quoted, and leads to the file from the includer's folder.
};

Fit fitOf(const File& includer, const IncludeLine& line, const File& target);

/// The lines of one file that spell a name and that Doxygen can take.
class LineIndex {
 public:
  struct Entry {
    std::string_view fileName;
    std::uint32_t line;  ///< An index into SourceText::includes.

    auto operator<=>(const Entry&) const = default;
  };

  explicit LineIndex(const File& file);

  /// The lines whose spelling ends in that file name, in source order.
  std::span<const Entry> naming(std::string_view fileName) const;

 private:
  std::vector<Entry> entries_;
};

/// The first line that fits best, and at least as well as `least`; or kNone.
std::uint32_t bestLineFor(const File& includer, const LineIndex& lines, const File& target,
                          Fit least);

/// For a line that no translation unit takes: whether Doxygen's target is better than the scan's
/// guess. It is not if a compile command's flags find the header, or the target looks like one of
/// Doxygen's known mistakes.
bool isBetterThanGuess(TranslationUnitView& view, const Include& guessed, const File& target);

}  // namespace layerlint::doxygen
