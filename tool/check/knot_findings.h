#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "check/finding.h"
#include "graph/include_knots.h"

namespace layerlint {

/// A knot, with the words that findings use for it. Its ids are those of the graph that was
/// checked.
struct NamedKnot {
  IncludeKnot knot;
  std::string what;                ///< What it ties: "files", "folders".
  std::vector<std::string> names;  ///< In the order of IncludeKnot::members.

  const std::string& nameOf(std::uint32_t member) const;
  CycleEdge edgeOf(const Arc& arc) const { return {nameOf(arc.from), nameOf(arc.to)}; }
};

/// A finding on a line of the knot's cycle, with the other lines and the cut as notes.
Finding findingFor(const Graph& graph, NamedKnot named);

/// The same for a knot of files.
Finding findingFor(const Graph& graph, const IncludeKnot& knot);

/// Moves a knot's finding to the line of one of `edges`, which are sorted, and shows a shortest
/// cycle through that line. Notes say of each edge: "`remark` A -> B".
void pointAtEdges(const Graph& graph, std::span<const CycleEdge> edges, const std::string& remark,
                  Finding& finding);

}  // namespace layerlint
