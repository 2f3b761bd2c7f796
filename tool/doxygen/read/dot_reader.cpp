#include <algorithm>

#include "doxygen/read/bad_output.h"
#include "doxygen/read/drawing.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

/// Takes a quoted or bare value off the front. `\l` only wraps a long label.
std::string takeValue(std::string_view& text) {
  std::string value;
  if (!text.starts_with('"')) {
    value = text.substr(0, text.find_first_of(",] "));
    text.remove_prefix(value.size());
    return value;
  }
  std::size_t at = 1;
  for (; at < text.size() && text[at] != '"'; ++at) {
    const bool escaped = text[at] == '\\' && at + 1 < text.size();
    at += escaped ? 1 : 0;
    if (!escaped || text[at] != 'l') value += text[at];
  }
  text.remove_prefix(std::min(at + 1, text.size()));
  return value;
}

/// Doxygen writes one statement a line: `Node1 [a="b",…];` or `Node1 -> Node2 [a="b",…];`.
void readStatement(std::string_view line, Drawing& drawing) {
  const std::size_t bracket = line.find('[');
  if (!line.starts_with("Node") || bracket == npos) return;
  const std::size_t arrow = line.substr(0, bracket).find("->");
  Drawing::Node node{nodeNumber(line)};
  std::string_view rest = line.substr(bracket + 1);
  for (std::size_t equals = 0; (equals = rest.find('=')) != npos;) {
    std::string_view key = rest.substr(0, equals);
    key.remove_prefix(key.find_last_of(", ") + 1);
    rest.remove_prefix(equals + 1);
    std::string value = takeValue(rest);
    if (key == "dir" && value == "back") drawing.reverse = true;
    if (key == "color") node.red = value == "red";
    if (key == "label") {
      node.label = std::move(value);
    } else if (key == "URL") {
      node.link = std::move(value);
    }
  }
  if (arrow == npos) {
    drawing.nodes.push_back(std::move(node));
  } else {
    drawing.edges.emplace_back(node.number, nodeNumber(line.substr(arrow)));
  }
}

}  // namespace

std::optional<Drawing> parseDot(std::string_view text, const std::string& path) {
  text = trim(text);
  if (!text.starts_with("digraph \"")) return std::nullopt;
  if (!text.ends_with("\n}")) rejectOutput(path, "is cut off");
  Drawing drawing{.reverse = false};
  for (const std::string_view line : split(text, '\n')) readStatement(trim(line), drawing);
  if (drawing.nodes.empty()) return std::nullopt;
  drawing.rootPath = drawing.nodes.front().label;
  return drawing;
}

}  // namespace layerlint::doxygen
