#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lsp/line_map.h"

namespace layerlint::lsp {

/// A gap buffer of short chunks. An edit costs its own size plus its distance from the previous
/// edit, so all edits of a replace-all together cost one pass over the text.
class TextBuffer {
 public:
  explicit TextBuffer(std::string_view text) { insert(text); }

  /// Points mean what they do to LineMap.
  void replace(Range range, std::string_view text);

  std::string text() const;

 private:
  /// A "\r\n" is never split between two chunks.
  struct Chunk {
    std::string text;
    Point extent;  ///< Its end, counted from its own start.
    Point start;   ///< Known only before the gap.
  };

  /// Where the gap is in the text.
  Point gap() const;
  /// Inserts before the gap.
  void insert(std::string_view text);
  void moveGapBack();
  void moveGapOn();

  std::vector<Chunk> before_;
  std::vector<Chunk> after_;  ///< In reverse order.
};

}  // namespace layerlint::lsp
