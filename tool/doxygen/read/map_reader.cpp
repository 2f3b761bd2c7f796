#include <algorithm>
#include <charconv>

#include "doxygen/read/bad_output.h"
#include "doxygen/read/drawing.h"
#include "doxygen/read/markup.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

std::optional<Drawing> parsePlainMap(std::string_view text, const std::string& path) {
  const std::string_view opening = takeTag(text, "map");
  if (opening.empty()) return std::nullopt;
  const std::size_t end = text.find("</map>");
  if (end == npos) rejectOutput(path, "is cut off");
  text = text.substr(0, end);
  Drawing drawing{.form = Drawing::Form::BareMap, .rootPath = attributeOf(opening, "id")};
  for (std::string_view area; !(area = takeTag(text, "area")).empty();) {
    const std::string id = attributeOf(area, "id");
    const std::vector<std::string_view> parts = split(id, '_');
    if (id.starts_with("edge") && parts.size() == 3) {
      drawing.edges.emplace_back(nodeNumber(parts[1]), nodeNumber(parts[2]));
    } else if (attributeOf(area, "shape") != "poly") {
      drawing.nodes.push_back({nodeNumber(id), attributeOf(area, "href")});
    }
  }
  if (drawing.nodes.empty()) return std::nullopt;
  if (drawing.nodes.front().number != 0) {
    drawing.form = drawing.edges.empty() ? Drawing::Form::NumberedMap : Drawing::Form::MapWithEdges;
  }
  return drawing;
}

}  // namespace

std::uint32_t nodeNumber(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_of("0123456789"), name.size()));
  std::uint32_t number = 0;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return number;
}

std::optional<Drawing> parseMap(std::string_view text, const std::string& path) {
  if (text.find("<map ") != npos) return parsePlainMap(text, path);
  return text.find("&lt;") != npos ? parsePlainMap(shownText(text), path) : std::nullopt;
}

}  // namespace layerlint::doxygen
