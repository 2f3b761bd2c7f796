#include "explore/formats.h"
#include "report/json_writer.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

/// Mermaid reads HTML, Markdown, icons and formulas in a label, so all that is not plainly harmless
/// becomes one of its `#35;` codes.
std::string mermaidLabel(std::string_view name) {
  constexpr std::string_view kSpecial = "\"#$%&'*:;<>[\\]`{|}~";
  const std::string valid = validUtf8(printable(name));
  std::string text = "\"";
  for (std::size_t at = 0; at < valid.size(); ++at) {
    const char character = valid[at];
    const bool startsWord =
        at == 0 || std::string_view("/ ._-+(").find(valid[at - 1]) != kSpecial.npos;
    if (kSpecial.find(character) != kSpecial.npos || (character == '_' && startsWord)) {
      text += concat('#', static_cast<int>(character), ';');
    } else {
      text += character;
    }
  }
  return text + '"';
}

}  // namespace

std::string renderAsMermaid(const Diagram& diagram) {
  std::string text = "flowchart TD\n";
  for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
    text += concat("  n", index, '[', mermaidLabel(diagram.nodes[index].name), "]\n");
    if (diagram.nodes[index].focused) text += concat("  style n", index, " stroke-width:3px\n");
  }
  std::vector<std::string> red;
  for (std::size_t index = 0; index < diagram.edges.size(); ++index) {
    const Diagram::Edge& edge = diagram.edges[index];
    text += concat("  n", edge.from, edge.inactive ? " -.->" : " -->", "|\"", edge.label(), "\"| n",
                   edge.to, '\n');
    if (edge.violations != 0) red.push_back(concat(index));
  }
  if (!red.empty())
    text += concat("  linkStyle ", join(red, ","), " stroke:red,stroke-width:2px\n");
  return text;
}

}  // namespace layerlint::explore
