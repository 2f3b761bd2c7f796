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

/// One include of a cut, whose removal would break every cycle of an SCC.
struct CutInclude {
  Location location;
  std::string header;  ///< By File::name.
  std::string_view noun;
};

using SharedNames = std::shared_ptr<const std::vector<std::string>>;

/// A strongly connected component (SCC), with the names that its finding uses. The ids refer to the
/// graph that was checked.
struct NamedScc {
  IncludeScc scc;
  std::string what;                ///< The kind of member: "files", "folders".
  std::vector<std::string> names;  ///< In the order of IncludeScc::members.
  /// Of all the rule's folders, components or layers, in a cycle or not. Sorted. Null for files.
  SharedNames allNames;
  std::vector<CutInclude> cut;  ///< IncludeScc::feedbackArcs, for use without the graph.

  /// The findings of IncludeScc::outer, which are reported only if a baseline suppresses this one.
  std::vector<std::shared_ptr<Finding>> outer;

  const std::string& nameOf(std::uint32_t member) const;
  CycleEdge edgeOf(const Arc& arc) const { return {nameOf(arc.from), nameOf(arc.to)}; }
};

/// A finding on one line of a cycle of the SCC, with the cycle's other lines and the feedback arcs
/// as notes.
Finding findingFor(const Graph& graph, NamedScc named);

/// The same for an SCC of files.
Finding findingFor(const Graph& graph, const IncludeScc& scc);
Finding findingFor(const Graph& graph, IncludeScc scc, std::string_view what,
                   const std::function<std::string(std::uint32_t)>& nameOf,
                   const SharedNames& allNames = {});

/// A finding lists only the first few includes of its cut. This gives its notes with all of them.
std::vector<Note> notesWithWholeCut(const Finding& finding);

/// See NamedScc::outer. The caller that sets the rule and severity of `finding` must also set them
/// on these findings.
std::span<const std::shared_ptr<Finding>> outerSccsOf(const Finding& finding);

/// Moves an SCC's finding to the line of one of `edges`, which are sorted, and shows a shortest
/// cycle through that line. Each edge gets a note "`notePrefix` A -> B".
void pointAtEdges(const Graph& graph, std::span<const CycleEdge> edges,
                  const std::string& notePrefix, Finding& finding);

}  // namespace layerlint
