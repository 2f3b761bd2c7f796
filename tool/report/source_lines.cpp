#include "report/source_lines.h"

#include "support/files.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// As for a compiler, "\n", "\r\n" and a lone "\r" each end a line.
std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find_first_of("\r\n")));
    text.remove_prefix(lines.back().size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

}  // namespace

std::optional<std::string_view> SourceLines::lineAt(const Location& location) {
  if (location.position.line == 0) return std::nullopt;
  const auto [entry, isNew] = sources_.try_emplace(location.path);
  Source& source = entry->second;
  if (isNew) {
    source.text = withoutByteOrderMark(tryReadFile(location.path, 16 * kMebibyte).value_or(""));
    source.lines = linesOf(source.text);
  }
  if (location.position.line > source.lines.size()) return std::nullopt;
  return source.lines[location.position.line - 1];
}

}  // namespace layerlint
