#include "report/fixes.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <iterator>
#include <map>
#include <vector>

#include "support/line_table.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// `text` in the encoding that the byte-order mark of `original` shows.
std::string encodedLike(std::string_view original, const std::string& text) {
  if (original.starts_with("\xEF\xBB\xBF")) return "\xEF\xBB\xBF" + text;
  const bool isLittleEndian = original.starts_with("\xFF\xFE");
  llvm::SmallVector<llvm::UTF16> units;
  if ((!isLittleEndian && !original.starts_with("\xFE\xFF")) ||
      !llvm::convertUTF8ToUTF16String(text, units)) {
    return text;
  }
  std::string bytes(original.substr(0, 2));
  for (const llvm::UTF16 unit : units) {
    bytes += static_cast<char>(isLittleEndian ? unit & 0xff : unit >> 8);
    bytes += static_cast<char>(isLittleEndian ? unit >> 8 : unit & 0xff);
  }
  return bytes;
}

class Editor {
 public:
  explicit Editor(std::string_view text) : text_(text), lines_(text) {
    const char end = text.find('\n') == npos && text.find('\r') != npos ? '\r' : '\n';
    std::size_t pairs = 0;
    for (std::uint32_t line = 1; line < lines_.lineCount(); ++line) {
      pairs += lines_.lineEndOf(line) == "\r\n" ? 1 : 0;
    }
    lineEnd_ = 2 * pairs >= lines_.lineCount() ? std::string("\r\n") : std::string(1, end);
  }

  /// All of its edits or none.
  bool add(const Fix& fix) {
    std::vector<Range> ranges;
    for (const Edit& edit : fix.edits) {
      const Range range = {offsetOf(edit.begin), offsetOf(edit.end)};
      if (range.first > range.second || range.second == npos || overlaps(range)) return false;
      ranges.push_back(range);
    }
    for (std::size_t index = 0; index < ranges.size(); ++index) {
      std::string& text = edits_[ranges[index]];
      for (const char character : fix.edits[index].text) {
        text += character == '\n' ? lineEnd_ : std::string(1, character);
      }
    }
    return true;
  }

  std::string result() const {
    std::string result;
    std::size_t copied = 0;
    for (const auto& [range, text] : edits_) {
      result += text_.substr(copied, range.first - copied);
      result += text;
      copied = range.second;
    }
    return result += text_.substr(copied);
  }

 private:
  using Range = std::pair<std::size_t, std::size_t>;

  /// A last line without a line end is followed by the end of the text.
  std::size_t offsetOf(Position position) const {
    if (position.line == lines_.lineCount() + 1 && position.column == 1) return text_.size();
    if (position.line == 0 || position.line > lines_.lineCount()) return npos;
    const std::size_t offset = lines_.startOf(position.line) + position.column - 1;
    return offset <= text_.size() ? offset : npos;
  }

  bool overlaps(Range range) const {
    const auto next = edits_.lower_bound(range);
    if (next != edits_.end() && (next->first == range || next->first.first < range.second)) {
      return true;
    }
    return next != edits_.begin() && std::prev(next)->first.second > range.first;
  }

  std::string_view text_;
  LineTable lines_;
  std::string lineEnd_;  ///< What most lines end with.
  std::map<Range, std::string> edits_;
};

}  // namespace

FixedText applyFixes(const std::string& contents, std::span<const Fix* const> fixes) {
  const std::string text = withoutByteOrderMark(contents);
  if (encodedLike(contents, text) != contents) return {contents, 0, {fixes.begin(), fixes.end()}};
  Editor editor(text);
  std::vector<const Fix*> leftOut;
  for (const Fix* fix : fixes) {
    if (!editor.add(*fix)) leftOut.push_back(fix);
  }
  return {encodedLike(contents, editor.result()), fixes.size() - leftOut.size(), leftOut};
}

}  // namespace layerlint
