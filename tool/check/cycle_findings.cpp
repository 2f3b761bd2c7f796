#include "check/cycle_findings.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <unordered_map>
#include <utility>

#include "check/chain_findings.h"
#include "support/sorted.h"
#include "support/text.h"

namespace layerlint {
namespace {

/// A finding with the message and the hops of one cycle of the SCC.
Finding findingOn(const Graph& graph, const NamedScc& named, std::span<const IncludeId> cycle) {
  std::unordered_map<IncludeId, std::uint32_t> memberLeftBy;
  for (const StronglyConnectedComponent& part : named.scc.parts) {
    for (const Arc& arc : part.arcs) memberLeftBy[arc.id] = arc.from;
  }
  std::vector<std::string> names;
  names.reserve(cycle.size() + 1);
  for (const IncludeId hop : cycle) names.push_back(named.nameOf(memberLeftBy.at(hop)));
  names.push_back(names.front());
  Finding finding = {.message = concat(named.what, " form a cycle: ", join(names, " -> "))};
  addHops(graph, cycle, finding);
  return finding;
}

/// The notes for the first `count` includes of a cut.
std::vector<Note> cutNotesOf(const std::vector<CutInclude>& cut, std::size_t count) {
  std::vector<Note> notes;
  for (const auto& [location, header, noun] : std::span(cut).first(std::min(count, cut.size()))) {
    const std::size_t number = notes.size() + 1;
    const bool isLast = number == count && count < cut.size();
    notes.push_back({Note::Kind::Detail, location,
                     concat("to break the cycles, remove this ", noun, " of ", header,
                            cut.size() > 1 ? concat(" (", number, " of ", cut.size(),
                                                    isLast ? "; --whole-cut lists all)" : ")")
                                           : "")});
  }
  return notes;
}

/// Records every edge and file of the SCC in the finding, not only those of the cycle shown.
void addArcs(const Graph& graph, const NamedScc& named, Finding& finding) {
  std::vector<FileId> files;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (const StronglyConnectedComponent& part : named.scc.parts) {
    for (const Arc& arc : part.arcs) {
      edges.emplace_back(arc.from, arc.to);
      files.insert(files.end(), {graph.include(arc.id).from, graph.include(arc.id).to});
    }
  }
  sortUnique(edges);
  for (const auto& [from, to] : edges) finding.identity.edges.push_back(named.edgeOf({from, to}));
  sortUnique(finding.identity.edges);
  sortUnique(files);
  finding.touched.clear();
  for (const FileId file : files) {
    if (!graph.file(file).path.empty()) finding.touched.push_back(graph.file(file).path);
  }
}

/// A shortest cycle that starts with `first`, an arc of the SCC, by breadth-first search.
std::vector<IncludeId> cycleThrough(const StronglyConnectedComponent& scc, const Arc& first) {
  const Digraph digraph(scc.members.back() + 1, scc.arcs);
  std::vector<const Arc*> parentArc(digraph.size());
  parentArc[first.to] = &first;
  std::vector<std::uint32_t> queue = {first.to};
  for (std::size_t next = 0; parentArc[first.from] == nullptr; ++next) {
    for (const Arc& arc : digraph.arcsFrom(queue.at(next))) {
      if (parentArc[arc.to] != nullptr) continue;
      parentArc[arc.to] = &arc;
      queue.push_back(arc.to);
    }
  }
  std::vector<IncludeId> cycle;
  for (const Arc* arc = parentArc[first.from]; arc != &first; arc = parentArc[arc->from]) {
    cycle.push_back(arc->id);
  }
  cycle.push_back(first.id);
  std::ranges::reverse(cycle);
  return cycle;
}

/// For a cycle of an inactive SCC: a hop that no command takes, or else one that only some take.
IncludeId inactiveHopOf(const Graph& graph, const std::vector<IncludeId>& cycle) {
  return std::ranges::max(cycle, {}, [&](IncludeId id) {
    return std::pair(!isActive(graph.include(id)), dependsOnCommand(graph.include(id)));
  });
}

void showCycle(const Graph& graph, std::vector<IncludeId> cycle, Finding& finding) {
  Finding shown = findingOn(graph, *finding.scc, cycle);
  const IncludeId inactiveHop = finding.inactive ? inactiveHopOf(graph, cycle) : kNone;
  noteEvidence(graph, {.hops = std::move(cycle), .inactiveHop = inactiveHop}, shown);
  std::ranges::copy_if(finding.notes, std::back_inserter(shown.notes),
                       [](const Note& note) { return note.kind == Note::Kind::Reason; });
  finding.location = std::move(shown.location);
  finding.message = std::move(shown.message);
  finding.notes = std::move(shown.notes);
}

}  // namespace

const std::string& NamedScc::nameOf(std::uint32_t member) const {
  return names[std::ranges::lower_bound(scc.members, member) - scc.members.begin()];
}

Finding findingFor(const Graph& graph, NamedScc named) {
  const IncludeScc& scc = named.scc;
  Finding finding = findingOn(graph, named, scc.cycle);
  std::vector<std::string>& members = finding.identity.members = named.names;
  sortUnique(members);
  if (members.size() > scc.cycle.size()) {
    finding.notes.push_back(
        {Note::Kind::Detail, finding.location,
         concat("the cycles join ", members.size(), ' ', named.what, ": ", listOf(members))});
  }
  for (const IncludeId id : scc.feedbackArcs) {
    const Include& include = graph.include(id);
    named.cut.push_back({graph.locationOf(include), graph.file(include.to).name, include.noun()});
  }
  std::ranges::move(cutNotesOf(named.cut, kMostNamesListed), std::back_inserter(finding.notes));
  noteEvidence(graph, {scc.cycle, {}, scc.inactiveHop, scc.configurations}, finding);
  addArcs(graph, named, finding);
  finding.scc = std::make_shared<const NamedScc>(std::move(named));
  return finding;
}

Finding findingFor(const Graph& graph, IncludeScc scc, std::string_view what,
                   const std::function<std::string(std::uint32_t)>& nameOf,
                   const SharedNames& allNames) {
  NamedScc named = {.scc = std::move(scc), .what = std::string(what), .allNames = allNames};
  for (const std::uint32_t member : named.scc.members) named.names.push_back(nameOf(member));
  for (IncludeScc& outer : std::exchange(named.scc.outer, {})) {
    named.outer.push_back(
        std::make_shared<Finding>(findingFor(graph, std::move(outer), what, nameOf, allNames)));
  }
  return findingFor(graph, std::move(named));
}

Finding findingFor(const Graph& graph, const IncludeScc& scc) {
  return findingFor(graph, scc, "files", [&](FileId file) { return graph.file(file).name; });
}

std::vector<Note> notesWithWholeCut(const Finding& finding) {
  std::vector<Note> notes = finding.notes;
  if (finding.scc == nullptr || finding.scc->cut.size() <= kMostNamesListed) return notes;
  const std::vector<CutInclude>& cut = finding.scc->cut;
  const auto listed = std::ranges::search(notes, cutNotesOf(cut, kMostNamesListed), {},
                                          &Note::message, &Note::message);
  // A finding that a baseline has moved to its new edge lists no cut.
  if (listed.empty()) return notes;
  const std::vector<Note> whole = cutNotesOf(cut, cut.size());
  notes.insert(notes.erase(listed.begin(), listed.end()), whole.begin(), whole.end());
  return notes;
}

std::span<const std::shared_ptr<Finding>> outerSccsOf(const Finding& finding) {
  if (finding.scc == nullptr) return {};
  return finding.scc->outer;
}

void pointAtEdges(const Graph& graph, std::span<const CycleEdge> edges,
                  const std::string& notePrefix, Finding& finding) {
  const NamedScc& named = *finding.scc;
  std::map<CycleEdge, Location> lines;
  bool isMoved = false;
  for (const StronglyConnectedComponent& part : named.scc.parts) {
    for (const Arc& arc : part.arcs) {
      CycleEdge edge = named.edgeOf(arc);
      if (!std::ranges::binary_search(edges, edge)) continue;
      lines.try_emplace(std::move(edge), graph.locationOf(graph.include(arc.id)));
      if (isMoved || std::ranges::binary_search(named.scc.unreportable, arc.from)) continue;
      showCycle(graph, cycleThrough(part, arc), finding);
      isMoved = true;
    }
  }
  std::size_t listed = 0;
  for (const auto& [edge, line] : lines) {
    const std::size_t rest = ++listed == kMostNamesListed ? lines.size() - listed : 0;
    finding.notes.push_back({Note::Kind::Detail, line,
                             concat(notePrefix, ' ', edge.first, " -> ", edge.second,
                                    rest != 0 ? concat(", and ", rest, " more") : "")});
    if (listed == kMostNamesListed) break;
  }
}

}  // namespace layerlint
