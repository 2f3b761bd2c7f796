#include <algorithm>
#include <cstdint>

#include "explore/diff_formats.h"
#include "explore/formats/diff_outline.h"
#include "report/formats.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

constexpr std::size_t kMostBlamed = 10;

std::string indented(const std::vector<std::string>& items, std::size_t most = SIZE_MAX) {
  std::string text;
  for (std::size_t index = 0; index < std::min(items.size(), most); ++index) {
    text += concat("  ", items[index], '\n');
  }
  return items.size() > most ? concat(text, "  and ", items.size() - most, " more\n") : text;
}

std::string paragraphOf(const DiffOutline::Section& section) {
  return section.items.empty() ? "" : concat('\n', section.title, ":\n", indented(section.items));
}

}  // namespace

std::string renderDiffAsText(const diff::Diff& diff, const Report& style) {
  const DiffOutline outline(diff, style.absolutePaths ? std::string_view() : style.root, printable);
  const std::string headline = outline.headline();
  std::string text =
      concat(counted(diff.files.size(), "file differs", "files differ"), " from ", outline.base(),
             ": ", headline.empty() ? "no change to findings or dependencies" : headline, ".\n");
  text += paragraphOf(outline.gaps()) + paragraphOf(outline.settings());
  if (!diff.findings.added.empty()) {
    // As a compiler prints them, for editors and problem matchers.
    Report report = style;
    for (const diff::ChangedFinding& added : diff.findings.added) {
      report.findings.push_back(added.finding);
    }
    text += concat("\nNew findings:\n", renderText(report));
  }
  text += paragraphOf(outline.findings("New, but excused", diff.findings.suppressed));
  text += paragraphOf(outline.findings("Fixed findings", diff.findings.fixed));
  for (const DiffOutline::Section& section : outline.edges()) text += paragraphOf(section);
  if (const DiffOutline::Section bytes = outline.bytes(); !bytes.title.empty()) {
    text += concat('\n', bytes.title, '\n', indented(bytes.items, kMostBlamed));
  }
  if (const std::string rebuild = outline.rebuild(); !rebuild.empty()) text += rebuild + '\n';
  return text;
}

}  // namespace layerlint::explore
