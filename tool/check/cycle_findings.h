#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "check/finding.h"
#include "graph/chains/include_scc.h"

namespace layerlint {

/// A knot, with the words that findings use for it. Its ids are those of the graph that was
/// checked.
struct NamedScc {
  IncludeScc scc;
  std::string what;                ///< What it ties: "files", "folders".
  std::vector<std::string> names;  ///< In the order of IncludeScc::members.

  /// The findings of IncludeScc::outer. They are reported only where a baseline hides this one.
  std::vector<std::shared_ptr<Finding>> outer;

  const std::string& nameOf(std::uint32_t member) const;
  CycleEdge edgeOf(const Arc& arc) const { return {nameOf(arc.from), nameOf(arc.to)}; }
};

/// A finding on a line of the knot's cycle, with the other lines and the cut as notes.
Finding findingFor(const Graph& graph, NamedScc named);

/// The same for a knot of files.
Finding findingFor(const Graph& graph, const IncludeScc& scc);
Finding findingFor(const Graph& graph, IncludeScc scc, std::string_view what,
                   const std::function<std::string(std::uint32_t)>& nameOf);

/// See NamedScc::outer. Whoever gives the finding its rule and severity gives them theirs.
std::span<const std::shared_ptr<Finding>> outerSccsOf(const Finding& finding);

/// Moves a knot's finding to the line of one of `edges`, which are sorted, and shows a shortest
/// cycle through that line. Notes say of each edge: "`remark` A -> B".
void pointAtEdges(const Graph& graph, std::span<const CycleEdge> edges, const std::string& remark,
                  Finding& finding);

}  // namespace layerlint
