#include "explore/formats.h"
#include "report/json_writer.h"
#include "support/text.h"

namespace layerlint::explore {
namespace {

/// In a label, Graphviz reads both backslash escapes and HTML entities.
std::string dotLabel(std::string_view name) {
  std::string text = "\"";
  for (const char character : validUtf8(printable(name))) {
    if (character == '"' || character == '\\') text += '\\';
    text += character;
    if (character == '&') text += "amp;";
  }
  return text + '"';
}

}  // namespace

std::string renderAsDot(const Diagram& diagram) {
  std::string text =
      "digraph includes {\n"
      "  node [shape=box, style=\"rounded,filled\", fillcolor=\"#f3f5f9\", color=\"#8892a4\", "
      "fontname=Helvetica, fontsize=11];\n"
      "  edge [color=\"#8892a4\", fontname=Helvetica, fontsize=9];\n";
  for (std::size_t index = 0; index < diagram.nodes.size(); ++index) {
    const Diagram::Node& node = diagram.nodes[index];
    text += concat("  n", index, " [label=", dotLabel(node.name),
                   node.focused ? ", fillcolor=\"#cfe0ff\", penwidth=2" : "", "];\n");
  }
  for (const Diagram::Edge& edge : diagram.edges) {
    text += concat("  n", edge.from, " -> n", edge.to, " [label=\"", edge.label(), '"',
                   edge.violations != 0 ? ", color=red, fontcolor=red, penwidth=2" : "",
                   edge.inactive ? ", style=dashed" : "", "];\n");
  }
  return text + "}\n";
}

}  // namespace layerlint::explore
