#include "doxygen/read/output_builder.h"

#include <algorithm>
#include <utility>

#include "support/paths.h"
#include "support/text.h"

namespace layerlint::doxygen {
namespace {

/// For each node, the indexes in Drawing::nodes of its successors.
using Children = std::vector<std::vector<std::size_t>>;

Children childrenIn(const Drawing& drawing) {
  std::unordered_map<std::uint32_t, std::size_t> indexes;
  for (std::size_t at = 0; at < drawing.nodes.size(); ++at)
    indexes.emplace(drawing.nodes[at].number, at);
  Children children(drawing.nodes.size());
  for (const auto& [from, to] : drawing.edges) {
    if (indexes.contains(from) && indexes.contains(to))
      children[indexes[from]].push_back(indexes[to]);
  }
  return children;
}

/// The nodes that truncation may have affected. Doxygen keeps the nodes nearest the root, so only
/// those of the last two levels can have lost a neighbour. The root never has.
std::vector<bool> frontierOf(const Children& children) {
  std::vector<std::uint32_t> depths(children.size(), kNone);
  std::vector<std::size_t> queue = {0};
  depths[0] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::size_t child : children[queue[next]]) {
      if (depths[child] != kNone) continue;
      depths[child] = depths[queue[next]] + 1;
      queue.push_back(child);
    }
  }
  std::vector<bool> frontier(children.size());
  for (std::size_t at = 1; at < frontier.size(); ++at)
    frontier[at] = depths[at] >= depths[queue.back()] - 1;
  return frontier;
}

bool hasMissingNumbers(const Drawing& drawing) {
  const auto [first, last] = std::ranges::minmax_element(drawing.nodes, {}, &Drawing::Node::number);
  return last->number - first->number >= drawing.nodes.size();
}

/// The areas before the returned index, but for the root, are direct neighbours of the root. Nodes
/// are numbered depth first, but the root's neighbours are listed before any of theirs.
std::size_t endOfDirectAreas(const Drawing& drawing) {
  if (drawing.form != Drawing::Form::NumberedMap) return 2;
  const std::size_t third =
      std::ranges::find(drawing.nodes, 3U, &Drawing::Node::number) - drawing.nodes.begin();
  return third < drawing.nodes.size() ? third : 2;
}

void addPartialEdge(Document& document, DirectEdge edge) {
  if (document.completeness == Completeness::Partial &&
      std::ranges::count(document.includes, edge) == 0) {
    document.includes.push_back(std::move(edge));
  }
}

}  // namespace

DocumentId OutputBuilder::documentOf(const Link& link, const std::string& origin) {
  const auto [entry, isNew] =
      byId_.try_emplace(link.external ? '$' + link.id : link.id, output_.documents.size());
  if (isNew)
    output_.documents.push_back({.id = link.id, .origin = origin, .external = link.external});
  return entry->second;
}

DocumentId OutputBuilder::addDocument(const std::string& origin) {
  output_.documents.push_back({.origin = origin});
  return output_.documents.size() - 1;
}

void OutputBuilder::setPath(DocumentId id, std::string path, const std::string& origin) {
  Document& document = output_.documents[id];
  if (!document.path.empty()) return;
  document.path = std::move(path);
  document.origin = origin;
}

void OutputBuilder::setIncludes(DocumentId id, Completeness completeness,
                                std::vector<DirectEdge> includes) {
  Document& document = output_.documents[id];
  if (document.completeness >= completeness) return;
  document.completeness = completeness;
  document.includes = std::move(includes);
}

void OutputBuilder::addDrawing(DocumentId root, const Drawing& drawing, bool reverse,
                               const std::string& origin) {
  std::vector<DocumentId> ids = {root};
  for (std::size_t at = 1; at < drawing.nodes.size(); ++at) {
    const Drawing::Node& node = drawing.nodes[at];
    ids.push_back(node.link.empty() ? kNone : documentOf(parseLink(node.link), origin));
    // Only in a reverse graph are labels paths; elsewhere they are the spelling first met.
    if (reverse && ids.back() != kNone) setPath(ids.back(), node.label, origin);
  }
  if (drawing.form == Drawing::Form::Labelled || drawing.form == Drawing::Form::MapWithEdges) {
    addEdges(ids, drawing, reverse);
  } else {
    addTransitiveEdges(ids, drawing, reverse);
  }
}

void OutputBuilder::addEdges(const std::vector<DocumentId>& ids, const Drawing& drawing,
                             bool reverse) {
  const Children children = childrenIn(drawing);
  const bool isMap = drawing.form == Drawing::Form::MapWithEdges;
  const std::vector<bool> frontier = isMap ? frontierOf(children) : std::vector<bool>(ids.size());
  const bool isTruncated = isMap && hasMissingNumbers(drawing);
  output_.mayHideTruncation |= isMap;
  for (std::size_t at = 0; at < ids.size(); ++at) {
    if (ids[at] == kNone) continue;
    Document& document = output_.documents[ids[at]];
    const bool red = drawing.nodes[at].red;
    Truncation& truncation = reverse ? document.includersTruncation : document.includesTruncation;
    truncation = std::max(truncation, red                           ? Truncation::Shown
                                      : frontier[at] && isTruncated ? Truncation::Possible
                                                                    : Truncation::Absent);
    std::vector<DirectEdge> includes;
    for (const std::size_t child : children[at]) {
      if (!reverse) {
        includes.push_back({ids[child] == kNone ? drawing.nodes[child].label : "", ids[child]});
      } else if (ids[child] != kNone) {
        addPartialEdge(output_.documents[ids[child]], {.target = ids[at]});
      }
    }
    // A tag file's documents are drawn with only those includes that the tag file kept.
    if (!reverse && !red && !frontier[at] && !document.external) {
      setIncludes(ids[at], Completeness::Drawn, std::move(includes));
    } else {
      for (DirectEdge& edge : includes) addPartialEdge(document, std::move(edge));
    }
  }
}

void OutputBuilder::addTransitiveEdges(const std::vector<DocumentId>& ids, const Drawing& drawing,
                                       bool reverse) {
  output_.mayHideTruncation = true;
  output_.documents[ids[0]].hasOwnMap |= !reverse;
  const std::size_t directEnd = endOfDirectAreas(drawing);
  for (std::size_t at = 1; at < ids.size(); ++at) {
    if (ids[at] == kNone) continue;
    output_.documents[ids[reverse ? at : 0]].transitiveEdges.push_back(
        {ids[reverse ? 0 : at], at < directEnd, !reverse});
  }
}

void OutputBuilder::finishFormat() {
  allListed_ = std::ranges::all_of(output_.documents, [](const Document& document) {
    return document.external || document.completeness == Completeness::Listed;
  });
}

bool OutputBuilder::isComplete(const std::string& id) const {
  const auto found = byId_.find(id);
  return allListed_ && found != byId_.end() &&
         output_.documents[found->second].completeness == Completeness::Listed;
}

Output OutputBuilder::finish() {
  for (Document& document : output_.documents) {
    // ALLOW_UNICODE_NAMES can give two files one id, and the link then leads to either.
    for (DirectEdge& edge : document.includes) {
      if (edge.target == kNone || edge.spelling.empty()) continue;
      const Document& target = output_.documents[edge.target];
      if (isLossyId(target.id) && !target.path.empty() &&
          fileName(target.path) != fileName(edge.spelling)) {
        edge.target = kNone;
      }
    }
  }
  return std::move(output_);
}

}  // namespace layerlint::doxygen
