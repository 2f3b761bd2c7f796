#include "report/source_lines.h"

#include "support/files.h"
#include "support/text.h"

namespace layerlint {

std::optional<std::string_view> SourceLines::lineAt(const Location& location) {
  if (location.position.line == 0) return std::nullopt;
  const auto [entry, isNew] = sources_.try_emplace(location.path);
  Source& source = entry->second;
  if (isNew) {
    source.text = withoutByteOrderMark(tryReadFile(location.path, 16 * kMebibyte).value_or(""));
    source.lines = LineTable(source.text);
  }
  if (source.lines.startOf(location.position.line) == source.text.size()) return std::nullopt;
  return source.lines.line(location.position.line);
}

}  // namespace layerlint
