#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace layerlint::doxygen {

/// One include graph, read from Graphviz's input (dot) or output (SVG or image map).
struct Drawing {
  enum class Form : std::uint8_t {
    Labelled,      ///< Dot or SVG: every edge, and truncated nodes in red.
    MapWithEdges,  ///< From Doxygen 1.9.7. Missing numbers show most truncation.
    NumberedMap,   ///< No edges, but the order of its areas shows some direct includes.
    BareMap,       ///< Inside a page: neither edges nor numbers.
  };

  struct Node {
    std::uint32_t number = 0;
    std::string link;
    std::string label;
    bool red = false;
  };

  Form form = Form::Labelled;
  std::string rootPath;
  std::vector<Node> nodes;                                     ///< The root first.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;  ///< By number, away from the root.
  std::optional<bool> reverse;  ///< Whether it shows the root's includers, if the text tells.
};

/// The number at the end of "Node12", "node12" or "Node000012"; 0 if there is none.
std::uint32_t nodeNumber(std::string_view name);

// Each returns nothing for text of another kind, and throws Error, naming `path`, if it is damaged.
std::optional<Drawing> parseDot(std::string_view text, const std::string& path);
std::optional<Drawing> parseSvg(std::string_view text, const std::string& path);
/// The first image map anywhere in the text, even as a repository browser shows it.
std::optional<Drawing> parseMap(std::string_view text, const std::string& path);

}  // namespace layerlint::doxygen
