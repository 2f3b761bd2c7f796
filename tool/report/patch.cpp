#include "report/patch.h"

#include <algorithm>
#include <vector>

#include "support/text.h"

namespace layerlint {
namespace {

using Lines = std::vector<std::string_view>;
constexpr std::size_t kContext = 3;

struct Row {
  char mark;  ///< ' ', '-' or '+'.
  std::string_view line;
};

Lines linesWithEnds(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// The fewest lines to drop from each side, from the given ones on, until both agree again. Fixes
/// change few lines in a row, so looking nearby gives the patch that a person would write.
std::pair<std::size_t, std::size_t> nextCommonLine(const Lines& before, std::size_t old,
                                                   const Lines& after, std::size_t fresh) {
  constexpr std::size_t kFarthest = 1000;
  for (std::size_t distance = 1; distance < kFarthest; ++distance) {
    for (std::size_t dropped = 0; dropped <= distance && old + dropped <= before.size();
         ++dropped) {
      const std::size_t from = old + dropped;
      const std::size_t to = fresh + distance - dropped;
      const bool areAtEnd = from == before.size() && to == after.size();
      if (areAtEnd || (from < before.size() && to < after.size() && before[from] == after[to])) {
        return {from, to};
      }
    }
  }
  return {before.size(), after.size()};
}

std::vector<Row> rowsOf(const Lines& before, const Lines& after) {
  std::vector<Row> rows;
  for (std::size_t old = 0, fresh = 0; old < before.size() || fresh < after.size();) {
    if (old < before.size() && fresh < after.size() && before[old] == after[fresh]) {
      rows.push_back({' ', before[old++]});
      ++fresh;
      continue;
    }
    const auto [from, to] = nextCommonLine(before, old, after, fresh);
    while (old < from) rows.push_back({'-', before[old++]});
    while (fresh < to) rows.push_back({'+', after[fresh++]});
  }
  return rows;
}

/// As git writes a name: in C's quotes if need be, and with a tab after it if it has a space.
std::string labelOf(std::string_view side, std::string_view name) {
  std::string label(side);
  const bool hasControls = printable(name) != name;  // Some lie beyond ASCII.
  for (const char character : name) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || (hasControls && byte >= 0x7f) || character == '"' || character == '\\') {
      label += concat('\\', byte >> 6, byte >> 3 & 7, byte & 7);
    } else {
      label += character;
    }
  }
  if (label.size() != side.size() + name.size()) return concat('"', label, '"');
  return name.find(' ') == std::string_view::npos ? label : label + '\t';
}

/// The end of the hunk whose first change is at `change`.
std::size_t endOfHunk(const std::vector<Row>& rows, std::size_t change) {
  for (std::size_t at = change; at < rows.size() && at <= change + 2 * kContext + 1; ++at) {
    if (rows[at].mark != ' ') change = at;
  }
  return std::min(change + kContext + 1, rows.size());
}

}  // namespace

std::vector<Replacement> replacementsFor(std::string_view before, std::string_view after) {
  std::vector<Replacement> replacements;
  std::size_t offset = 0;
  for (const auto& [mark, line] : rowsOf(linesWithEnds(before), linesWithEnds(after))) {
    if (mark != ' ' && (replacements.empty() || replacements.back().end != offset)) {
      replacements.push_back({offset, offset});
    }
    if (mark != '+') offset += line.size();
    if (mark == '+') replacements.back().text += line;
    if (mark == '-') replacements.back().end = offset;
  }
  return replacements;
}

std::string patchFor(std::string_view name, std::string_view before, std::string_view after) {
  const std::vector<Row> rows = rowsOf(linesWithEnds(before), linesWithEnds(after));
  std::string patch = concat("--- ", labelOf("a/", name), "\n+++ ", labelOf("b/", name), '\n');
  std::size_t added = 0;
  std::size_t removed = 0;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (rows[at].mark == ' ') continue;
    const std::size_t first = at - std::min(at, kContext);
    const std::size_t end = endOfHunk(rows, at);
    const std::size_t oldBefore = first - added;
    const std::size_t newBefore = first - removed;
    std::string body;
    for (std::size_t row = first; row < end; ++row) {
      const auto [mark, line] = rows[row];
      body += concat(mark, line, line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
      added += mark == '+' ? 1 : 0;
      removed += mark == '-' ? 1 : 0;
    }
    const auto range = [](std::size_t lines, std::size_t upTo) {
      return concat(upTo == lines ? lines : lines + 1, ',', upTo - lines);
    };
    patch += concat("@@ -", range(oldBefore, end - added), " +", range(newBefore, end - removed),
                    " @@\n", body);
    at = end - 1;
  }
  return patch;
}

}  // namespace layerlint
