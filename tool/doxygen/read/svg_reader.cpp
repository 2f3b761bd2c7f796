#include <algorithm>

#include "doxygen/read/drawing.h"
#include "doxygen/read/xml_parser.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

/// Nodes and edges go by their <title>: the `id` of a group need not agree with it.
class SvgParser : public XmlParser {
 public:
  using XmlParser::XmlParser;

  Drawing drawing;

 private:
  enum class Group { None, Node, Edge };

  void onStart(std::string_view element, const Attributes& attributes) override {
    if (element == "g" && group_ == Group::None) {
      const std::string kind = attributes["class"];
      group_ = kind == "node" ? Group::Node : kind == "edge" ? Group::Edge : Group::None;
      groupDepth_ = depth();
      node_ = {};
    } else if (element == "a") {
      node_.link = attributes["xlink:href"];
    } else if (element == "polygon") {
      node_.red |= attributes["stroke"] == "red" || attributes["stroke"] == "#ff0000";
    }
  }

  void onEnd(std::string_view element) override {
    if (group_ == Group::None) return;
    if (element == "title") {
      const std::string title = text();
      const std::size_t arrow = title.find("->");
      node_.number = title.starts_with("Node") ? nodeNumber(title) : 0;
      if (group_ == Group::Edge && arrow != std::string::npos) {
        drawing.edges.emplace_back(node_.number, nodeNumber(title.substr(arrow)));
      }
    } else if (element == "text") {
      node_.label += text();
    } else if (depth() == groupDepth_) {
      if (group_ == Group::Node && node_.number != 0) drawing.nodes.push_back(std::move(node_));
      group_ = Group::None;
    }
  }

  Group group_ = Group::None;
  unsigned groupDepth_ = 0;
  Drawing::Node node_;
};

}  // namespace

std::optional<Drawing> parseSvg(std::string_view text, const std::string& path) {
  if (!trim(text).starts_with("<?xml") && !trim(text).starts_with("<svg")) return std::nullopt;
  SvgParser parser(path);
  parser.feed(text, true);
  Drawing& drawing = parser.drawing;
  if (drawing.nodes.empty()) return std::nullopt;
  drawing.rootPath = drawing.nodes.front().label;
  return std::move(drawing);
}

}  // namespace layerlint::doxygen
