#include "lsp/unsaved_edits.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "lsp/line_map.h"
#include "report/patch.h"
#include "source/name_outline.h"
#include "support/line_table.h"

namespace layerlint::lsp {
namespace {

/// An editor may send other line ends than the file has.
std::string withPlainLineEnds(std::string_view text) {
  const LineTable lines(afterByteOrderMark(text));
  std::string plain;
  for (std::uint32_t line = 1; line <= lines.lineCount(); ++line) {
    plain.append(lines.line(line)).push_back('\n');
  }
  return plain;
}

/// Sorted, each as often as it is spelt.
std::vector<NameHash> namesIn(std::string_view text) {
  std::vector<NameHash> names;
  forEachName(text, [&](std::size_t, NameHash name) { names.push_back(name); });
  std::ranges::sort(names);
  return names;
}

}  // namespace

UnsavedEdits::UnsavedEdits(std::string_view parsed, std::string_view current) {
  const std::string before = withPlainLineEnds(parsed);
  const std::string after = withPlainLineEnds(current);
  const LineTable lines(before);
  std::int64_t shift = 0;
  for (const Replacement& replacement : replacementsFor(before, after)) {
    const std::uint32_t begin = lines.positionOf(replacement.begin).line;
    const std::uint32_t end = lines.positionOf(replacement.end).line;
    shift += std::ranges::count(replacement.text, '\n') - std::int64_t{end - begin};
    hunks_.push_back({begin, end, shift});
  }
  std::ranges::set_difference(namesIn(after), namesIn(before), std::back_inserter(addedNames_));
}

std::optional<std::uint32_t> UnsavedEdits::lineNow(std::uint32_t line) const {
  const auto next = std::ranges::upper_bound(hunks_, line, {}, &Hunk::begin);
  if (next == hunks_.begin()) return line;
  const Hunk& hunk = *std::prev(next);
  if (line < hunk.end) return std::nullopt;
  return static_cast<std::uint32_t>(line + hunk.shift);
}

std::optional<Finding> UnsavedEdits::moved(Finding finding) const {
  const auto move = [&](Location& location) {
    if (location.path != finding.location.path) return true;
    const std::optional<std::uint32_t> line = lineNow(location.position.line);
    location.position.line = line.value_or(0);
    return line.has_value();
  };
  if (!move(finding.location)) return std::nullopt;
  for (Note& note : std::exchange(finding.notes, {})) {
    if (move(note.location)) finding.notes.push_back(std::move(note));
  }
  return finding;
}

bool UnsavedEdits::addsAnyOf(const std::vector<NameHash>& names) const {
  return std::ranges::any_of(
      addedNames_, [&](NameHash name) { return std::ranges::binary_search(names, name); });
}

}  // namespace layerlint::lsp
