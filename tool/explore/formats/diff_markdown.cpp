#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "explore/diff_formats.h"
#include "explore/formats.h"
#include "explore/formats/diff_outline.h"
#include "report/json_writer.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

/// GitHub takes 65,536 characters. The rest is for a workflow to add its own lines.
constexpr std::size_t kLongestComment = 60'000;
constexpr std::size_t kMostItems = 10;
constexpr std::size_t kEdgesDrawnPerItem = 3;
constexpr std::size_t kLongestName = 400;
/// Includes are of note if they change the build's bytes by one part in so many.
constexpr std::uint64_t kNotableShare = 1000;

std::string shortened(std::string_view text) {
  return text.size() > kLongestName ? concat(text.substr(0, kLongestName), "...")
                                    : std::string(text);
}

/// Nothing has a meaning in a code span. Escapes would not do, since GitHub finds @names and
/// #numbers after it has removed them.
std::string codeSpan(std::string_view name) {
  const std::string text = validUtf8(shortened(printable(name)));
  std::string fence = "`";
  while (text.find(fence) != npos) fence += '`';
  const bool needsSpaces = fence.size() > 1 || text.empty() || text.starts_with(' ');
  return concat(fence, needsSpaces ? " " : "", text, needsSpaces ? " " : "", fence);
}

std::string bullets(const std::vector<std::string>& items, std::size_t most) {
  std::string text;
  for (std::size_t index = 0; index < std::min(items.size(), most); ++index) {
    text += concat("- ", items[index], '\n');
  }
  return items.size() > most ? concat(text, "- and ", items.size() - most, " more\n") : text;
}

std::string pictureOf(const diff::Diff& diff, std::size_t most) {
  Diagram diagram;
  std::map<std::string_view, std::uint32_t> nodes;
  const auto nodeFor = [&](const std::string& name) {
    const auto [node, isNew] = nodes.emplace(name, nodes.size());
    if (isNew) diagram.nodes.push_back({shortened(name)});
    return node->second;
  };
  const auto draw = [&](const std::vector<diff::EdgeChange>& edges, bool isRemoved, bool inCycle) {
    for (const diff::EdgeChange& edge : edges) {
      if (diagram.edges.size() == most || edge.cycle.empty() == inCycle) continue;
      diagram.edges.push_back({nodeFor(edge.from), nodeFor(edge.to), edge.includes,
                               inCycle && !isRemoved ? edge.includes : 0, isRemoved});
    }
  };
  for (const bool inCycle : {true, false}) {
    draw(diff.addedEdges, false, inCycle);
    draw(diff.removedEdges, true, inCycle);
  }
  if (diagram.edges.empty()) return {};
  const std::size_t all = diff.addedEdges.size() + diff.removedEdges.size();
  return concat("\n```mermaid\n", renderAsMermaid(diagram), "```\n\n",
                "Solid arrows are new, red if they close a cycle; dotted ones are removed. ",
                "The numbers count lines.",
                all > most ? concat(" The picture has ", most, " of ", all, " arrows.") : "", '\n');
}

bool hasNotableBytes(const diff::ByteChanges& bytes) {
  std::uint64_t moved = bytes.ofNewCommands;
  for (const diff::IncludeBytes& include : bytes.added) moved += include.bytes;
  for (const diff::IncludeBytes& include : bytes.removed) moved += include.bytes;
  return moved * kNotableShare > bytes.before;
}

std::string commentOn(const diff::Diff& diff, const DiffOutline& outline, std::size_t most) {
  const std::string headline = outline.headline();
  std::string text = concat(
      "### layerlint: ", headline.empty() ? "no change to findings or dependencies" : headline,
      "\n\n", counted(diff.files.size(), "file differs", "files differ"), " from ", outline.base(),
      ".\n");
  const auto add = [&](const DiffOutline::Section& section) {
    if (section.items.empty()) return;
    text += concat("\n**", section.title, "**\n\n", bullets(section.items, most));
  };
  add(outline.gaps());
  add(outline.findings("New findings", diff.findings.added));
  add(outline.settings());
  add(outline.findings("New, but excused", diff.findings.suppressed));
  add(outline.findings("Fixed findings", diff.findings.fixed));
  for (const DiffOutline::Section& section : outline.edges()) add(section);
  text += pictureOf(diff, most * kEdgesDrawnPerItem);
  if (const DiffOutline::Section bytes = outline.bytes(); !bytes.title.empty()) {
    text += concat('\n', bytes.title, '\n', bytes.items.empty() ? "" : "\n",
                   bullets(bytes.items, (most + 1) / 2));
  }
  if (const std::string rebuild = outline.rebuild(); !rebuild.empty()) {
    text += concat('\n', rebuild, '\n');
  }
  return text;
}

}  // namespace

std::string renderDiffAsMarkdown(const diff::Diff& diff, const Report& style) {
  const DiffOutline outline(diff, style.absolutePaths ? std::string_view() : style.root, codeSpan);
  if (outline.headline().empty() && diff.findings.gaps.empty() && !hasNotableBytes(diff.bytes)) {
    return concat(trim(concat("layerlint: nothing of note has changed since ", outline.base(), ". ",
                              outline.rebuild())),
                  '\n');
  }
  for (std::size_t most = kMostItems;; most /= 2) {
    std::string text = commentOn(diff, outline, most);
    if (text.size() <= kLongestComment || most == 0) return text;
  }
}

}  // namespace layerlint::explore
