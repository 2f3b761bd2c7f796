#include <algorithm>

#include "check/check_functions.h"
#include "check/cycle_findings.h"
#include "check/hygiene/headers.h"

namespace layerlint {
namespace {

/// An .inl includes its own header for the sake of editors, an unguarded file includes itself to
/// repeat a part of its text, and a tracepoint header gives its name in a macro to be read again.
bool isIdiom(const Graph& graph, const Arc& arc) {
  if (graph.include(arc.id).isImport()) return false;
  const File& from = graph.file(arc.from);
  const File& to = graph.file(arc.to);
  const IncludeLine* line = graph.lineOf(graph.include(arc.id));
  if (line != nullptr && line->form == IncludeLine::Form::Macro && to.text != nullptr &&
      to.text->guardInfo.isRepeatable) {
    return true;
  }
  if (arc.from == arc.to) {
    return from.text != nullptr && !from.text->pragmaOnce && from.text->guard.empty();
  }
  return isInlinePartOf(from, to) && std::ranges::any_of(to.includes, [&](IncludeId id) {
           return graph.include(id).to == arc.from;
         });
}

}  // namespace

std::vector<Finding> findIncludeCycles(const CheckContext& context) {
  const Graph& graph = context.graph;
  const auto isReportable = [&](FileId file) {
    return graph.file(file).isProject() && !context.excluded[file];
  };
  std::vector<Arc> arcs;
  arcs.reserve(graph.includes().size());
  for (IncludeId id = 0; id < graph.includes().size(); ++id) {
    const Include& include = graph.include(id);
    if (isHop(include)) arcs.push_back({include.from, include.to, id});
  }
  std::vector<IncludeId> sccIncludes;
  for (const StronglyConnectedComponent& scc : findSccs(arcs)) {
    if (std::ranges::none_of(scc.members, isReportable)) continue;
    for (const Arc& arc : scc.arcs) {
      if (!isIdiom(graph, arc)) sccIncludes.push_back(arc.id);
    }
  }
  TranslationUnitView unitView(graph);
  std::vector<Finding> findings;
  for (const IncludeScc& scc : findFileSccs(unitView, sccIncludes, isReportable)) {
    findings.push_back(findingFor(graph, scc));
  }
  return findings;
}

}  // namespace layerlint
