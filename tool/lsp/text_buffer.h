#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lsp/line_map.h"

namespace layerlint::lsp {

/// A text under a run of edits: a gap buffer of short pieces. An edit costs its own size and its
/// distance from the last one, so those of a replace-all together cost one pass over the text.
class TextBuffer {
 public:
  explicit TextBuffer(std::string_view text) { insert(text); }

  /// Points mean what they do to LineMap.
  void replace(Range range, std::string_view text);

  std::string text() const;

 private:
  /// No "\r\n" lies across two of them.
  struct Piece {
    std::string text;
    Point extent;  ///< Its end, counted from its own start.
    Point start;   ///< Known only before the gap.
  };

  /// Where the gap is in the text.
  Point gap() const;
  /// At the gap, which then lies after it.
  void insert(std::string_view text);
  void moveGapBack();
  void moveGapOn();

  std::vector<Piece> before_;
  std::vector<Piece> after_;  ///< Backward.
};

}  // namespace layerlint::lsp
