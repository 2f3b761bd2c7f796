#include "report/source_lines.h"

#include "support/files.h"
#include "support/text.h"

namespace layerlint {

std::optional<std::string_view> SourceLines::lineAt(const Location& location) {
  if (location.position.line == 0) return std::nullopt;
  const auto [entry, isNew] = sources_.try_emplace(location.path);
  Source& source = entry->second;
  if (isNew) {
    constexpr std::size_t kLargest = 16 * kMebibyte;
    auto text = overlays_ != nullptr ? overlays_->read(location.path, kLargest)
                                     : tryReadFile(location.path, kLargest);
    source.text = withoutByteOrderMark(std::move(text).value_or(""));
    source.lines = LineTable(source.text);
  }
  if (source.lines.startOf(location.position.line) == source.text.size()) return std::nullopt;
  return source.lines.line(location.position.line);
}

}  // namespace layerlint
