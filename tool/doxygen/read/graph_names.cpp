#include "doxygen/read/graph_names.h"

#include <algorithm>

#include "doxygen/read/page_ids.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

std::string_view stemOf(std::string_view file) {
  return file.substr(0, file.find('.'));
}

/// Under SHORT_NAMES each file takes three consecutive numbers: its page, its forward graph and its
/// reverse graph. Any link to a page thus gives the page numbers modulo 3. Only a forward graph can
/// lack links.
GraphName shortGraphName(std::string_view stem, const Drawing& drawing) {
  const std::uint32_t number = nodeNumber(stem);
  bool reverse = drawing.reverse.value_or(false);
  for (const Drawing::Node& node : drawing.nodes) {
    const Link link = parseLink(node.link);
    if (link.external || !isShortId(link.id) || drawing.reverse) continue;
    reverse = (number + 3 - nodeNumber(link.id) % 3) % 3 == 2;
    break;
  }
  const std::string digits = std::to_string(number - (reverse ? 2 : 1));
  return {concat('a', std::string(5 - std::min<std::size_t>(digits.size(), 5), '0'), digits),
          reverse};
}

std::optional<GraphName> encodedGraphName(std::string_view stem, const Drawing& drawing) {
  for (const std::string_view tail : tailsOf(drawing.rootPath)) {
    for (const bool reverse : {false, true}) {
      const std::vector<std::string> ids = encodeId(concat(tail, reverse ? "_dep_incl" : "_incl"));
      const auto found = std::ranges::find(ids, stem);
      if (found != ids.end()) return GraphName{encodeId(tail)[found - ids.begin()], reverse};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<GraphName> plainGraphName(std::string_view file) {
  const std::string_view stem = stemOf(file);
  for (const bool reverse : {true, false}) {
    const std::string_view suffix = reverse ? "__dep__incl" : "__incl";
    if (stem.ends_with(suffix)) {
      return GraphName{std::string(stem.substr(0, stem.size() - suffix.size())), reverse};
    }
  }
  return std::nullopt;
}

GraphName graphNameOf(std::string_view file, const Drawing& drawing) {
  const std::string_view stem = stemOf(file);
  if (isShortId(stem)) return shortGraphName(stem, drawing);
  if (auto name = encodedGraphName(stem, drawing)) return std::move(*name);
  GraphName name = plainGraphName(file).value_or(GraphName());
  // A file that was renamed "main__incl.map" is not named after a page.
  if (name.pageId.find("_8") == std::string::npos) name.pageId.clear();
  name.reverse = drawing.reverse.value_or(stem.find("dep__incl") != std::string_view::npos);
  return name;
}

}  // namespace layerlint::doxygen
